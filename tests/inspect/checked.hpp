// A model with no fault, and `check` over a folder of files.
#pragma once

#include "diorama/check.hpp"
#include "games/warcraft/format/read.hpp"
#include "games/warcraft/format/write.hpp"
#include "support/playing.hpp"
#include "support/scratch.hpp"

namespace diorama::test {

namespace mdx = warcraft::mdx;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

inline mdx::Model sound_model() {
    const std::string extent = "MinimumExtent { -50, -50, -50 }, MaximumExtent { 50, 150, 50 },";
    const std::string text = mdl(
        "Model \"m\" { " + extent + " } Sequences 3 {" + "Anim \"Stand\" { Interval { 0, 1000 }, " +
        extent + " } Anim \"Death\" { Interval { 2000, 3000 }, " + extent +
        " } Anim \"Portrait\" { Interval { 4000, 5000 }, " + extent + " } }" +
        textures({"white.blp"}) + materials({layer("None", 0)}) +
        quad(0, 0, 10, bound_to("0") + " Anim {} Anim {} Anim {}") +
        "GeosetAnim { GeosetId 0, } Bone \"root\" { " + sliding() + R"( }
        Light "lamp" { static AttenuationStart 80, static AttenuationEnd 200, }
        Attachment "Origin Ref" { }
        ParticleEmitter "bits" { Path "bit.mdl", }
        ParticleEmitter2 "sparks" { TextureID 0, LifeSpan 1, }
        RibbonEmitter "trail" { MaterialID 0, }
        Camera "face" { NearClip 1, FarClip 100, })" +
        event("SNDxCRY1", "100") +
        "PivotPoints 7 { {0,0,0}, {0,0,0}, {0,0,0}, {0,0,0}, {0,0,0}, {0,0,0}, {0,0,0}, }");
    core::Warnings warnings;
    return must(mdx::read_model(core::as_bytes(text), "m.mdl", warnings));
}

inline std::string text_of(const mdx::Model& model) {
    return std::string{core::as_text(mdx::write_mdx(model))};
}

/// A folder with the model as m.mdx, and all that it needs.
inline FileMap beside(const mdx::Model& model) {
    mdx::Model bit = sound_model();
    bit.helpers.push_back(bit.model_emitters[0].node);
    bit.model_emitters.clear();
    return {{"m.mdx", text_of(model)}, {"bit.mdx", text_of(bit)}, {"white.blp", png(1, {white})}};
}

class Folder {
public:
    explicit Folder(const FileMap& files) {
        for (const auto& [path, text] : files) {
            scratch.write("in/" + path, text);
        }
    }

    Checked check(std::string_view path = "", std::string_view output = "") const {
        return must(check_files(request.input, {{scratch.name_of("in/" + std::string{path})},
                                                !output.empty(),
                                                output.empty() ? "" : scratch / output}));
    }

    Scratch scratch;
    Request request;
};

inline std::vector<std::string> codes(const Checked& checked) {
    std::vector<std::string> all;
    all.reserve(checked.findings.size());
    for (const Finding& finding : checked.findings) {
        all.emplace_back(finding.code->code);
    }
    return all;
}

} // namespace diorama::test
