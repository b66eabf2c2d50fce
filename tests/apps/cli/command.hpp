// Runs the built command in a folder that holds a small model.
#pragma once

#include "core/text.hpp"
#include "image/image.hpp"
#include "support/check.hpp"
#include "support/models.hpp"
#include "support/scratch.hpp"
#include "support/system.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <sys/wait.h>

namespace diorama::test {

using nlohmann::json;
using testing::HasSubstr;

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;

    std::vector<json> lines() const {
        std::vector<json> parsed;
        for (const std::string_view line : core::split(out, "\n")) {
            parsed.push_back(json::parse(line));
        }
        return parsed;
    }
};

class Command : public testing::Test {
protected:
    /// A red square that rises by 100 over "Stand", under a glow that shows only in "Death".
    Command() {
        scratch.write("red.png", png(1, {{255, 0, 0, 255}}));
        scratch.write(
            "m.mdl", mdl(textures({"Textures\\red.png"}) +
                         materials({layer("None", 0), "PriorityPlane -2," + layer("Additive", 0)}) +
                         quad(1, 1, 5, bound_to("0")) + quad(0, 0, 10, bound_to("0")) + R"(
            GeosetAnim { GeosetId 0, Alpha 1 { DontInterp, 0: 0, } }
            Bone "root" { ObjectId 0, Translation 2 { Linear, 0: { 0, 0, 0 }, 1000: { 0, 0, 100 }, } }
            EventObject "SNDxBOOM" { ObjectId 1, Parent 0, EventTrack 2 { 2000, 2500, } }
            PivotPoints 2 { { 0, 0, 0 }, { 1, 2, 3 }, })"));
    }

    Outcome shell(const std::string& line) const {
        const int status = std::system(
            fmt::format("cd '{}' && {{ {}; }} >.out 2>.err", scratch.path().string(), line)
                .c_str());
        return {WEXITSTATUS(status), text(".out"), text(".err")};
    }

    Outcome run(const std::string& arguments, const std::string& environment = {}) const {
        return shell(fmt::format("{} '{}' {}", environment, program, arguments));
    }

    std::string text(std::string_view name) const {
        return std::string{core::as_text(scratch.read(name))};
    }
    Image picture(std::string_view name) const {
        return must(image::decode(scratch.read(name), name));
    }
    bool exists(std::string_view name) const { return std::filesystem::exists(scratch / name); }

    const std::string program = command_or_wine(DIORAMA_COMMAND);
    Scratch scratch;
};

} // namespace diorama::test
