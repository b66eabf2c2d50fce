// A folder in which files are converted, and ways to look at the results.
#pragma once

#include "diorama/check.hpp"
#include "diorama/convert.hpp"
#include "games/warcraft/format/read.hpp"
#include "image/image.hpp"
#include "model/import/gltf_file.hpp"
#include "support/playing.hpp"
#include "support/scratch.hpp"

namespace diorama::test {

namespace mdx = warcraft::mdx;
using importing::Gltf;
using importing::Json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Workshop : public testing::Test {
protected:
    Workshop() { scratch.write("white.png", png(1, {white})); }

    Result<> attempt(const std::string& from, const std::string& to,
                     const ConvertOptions& options = {}) {
        said.clear();
        written.clear();
        return convert_file({{scratch.name_of(from)}}, scratch / to, options, observer(), &written);
    }

    Observer observer() {
        return {[this](const Diagnostic& warning) { said += warning.message + '\n'; }};
    }

    /// It is read again from the disk.
    mdx::Model converted(const std::string& from, const std::string& to,
                         const ConvertOptions& options = {}) {
        must(attempt(from, to, options));
        core::Warnings warnings;
        return must(mdx::read_model(scratch.read(to), to, warnings));
    }

    mdx::Model imported(const Gltf& gltf, const ConvertOptions& options = {}) {
        scratch.write("in.glb", gltf.glb());
        return converted("in.glb", "out/m.mdx", options);
    }

    /// In a file that ends in ".gltf".
    void edit(const std::string& name, const std::function<void(Json&)>& change) {
        Json json = Json::parse(scratch.read(name));
        change(json);
        scratch.write(name, json.dump());
    }

    Image picture_at(const std::string& name) const {
        return must(image::decode(scratch.read(name), name));
    }

    /// Of the errors and severe findings in it.
    std::vector<std::string> grave_codes(const std::string& name) const {
        std::vector<std::string> codes;
        for (const Finding& one :
             must(check_files({}, {.paths = {scratch.name_of(name)}})).findings) {
            if (one.code->grade >= Grade::severe) {
                codes.emplace_back(one.code->code);
            }
        }
        return codes;
    }

    /// With the textures of the last conversion.
    Playing play(const std::string& name) const {
        test::Setup setup{busy_files()};
        setup.files["model.mdl"] = core::as_text(scratch.read(name));
        for (const std::filesystem::path path : written) {
            setup.files[core::text_of(path.filename())] =
                core::as_text(scratch.read(core::text_of(path)));
        }
        return Playing{"", setup};
    }

    /// Of all that it draws solid, in one sequence at one time.
    std::vector<LooseVertex> corners(const std::string& name, const std::string& sequence,
                                     Time time) const {
        return play(name).play(sequence).at(time).corners(Pass::solid);
    }

    Scratch scratch;
    std::string said; ///< The warnings of the last conversion.
    std::vector<std::string> written;
};

inline std::vector<std::string> names_of(const std::vector<mdx::Sequence>& sequences) {
    std::vector<std::string> names(sequences.size());
    std::ranges::transform(sequences, names.begin(),
                           [](const auto& one) { return one.name.value; });
    return names;
}

inline void expect_alike(const std::vector<LooseVertex>& actual,
                         const std::vector<LooseVertex>& expected, float tolerance = 0.2F) {
    ASSERT_THAT(expected, Not(IsEmpty()));
    ASSERT_EQ(actual.size(), expected.size());
    for (std::size_t i = 0; i < actual.size(); ++i) {
        EXPECT_TRUE(near(actual[i].position, expected[i].position, tolerance)) << i;
    }
}

} // namespace diorama::test
