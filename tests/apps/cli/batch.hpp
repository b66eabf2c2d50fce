// Runs batches over small uploads.
#pragma once

#include "command.hpp"
#include "vfs/fixtures.hpp"

namespace diorama::test {

inline constexpr const char* needs_any_name = "its inputs have names that Windows forbids";

class Batch : public Command {
protected:
    /// A square in the colour of its skin.
    static std::string upload(const std::string& skin = "skin.png") {
        return mdl(textures({skin}) + materials({layer("None", 0)}) + quad(0));
    }

    /// The counts of assets.
    json batch(const std::string& arguments, int status = 0, const std::string& environment = {}) {
        const Outcome outcome = run("batch --size 32 --json " + arguments, environment);
        EXPECT_EQ(outcome.status, status) << outcome.err;
        const json result = json::parse(outcome.out);
        return tally(result["rendered"], result["kept"], result["failed"]);
    }

    static json tally(int rendered, int kept, int failed) {
        return {{"rendered", rendered}, {"kept", kept}, {"failed", failed}};
    }

    std::vector<json> manifest() const {
        return Outcome{.out = text("out/manifest.jsonl")}.lines();
    }

    std::vector<std::string> column(const char* field, const char* kind = "model") const {
        std::vector<std::string> values;
        for (const json& entry : manifest()) {
            if (entry["kind"] == kind) {
                values.push_back(entry[field]);
            }
        }
        return values;
    }

    void expect_as_fresh(const std::string& arguments) {
        std::filesystem::remove_all(scratch / "fresh");
        run("batch --size 32 -o fresh " + arguments);
        const Outcome compared = shell("diff -r -x .journal fresh out");
        EXPECT_EQ(compared.status, 0) << compared.out;
    }

    Rgba middle(std::string_view name) const { return pixel(picture(name), 16, 16); }

    /// The environment in which ffmpeg first runs a shell command for outputs in a folder "odd".
    std::string with_ffmpeg_that(std::string_view mishap) const {
        const std::filesystem::path script = scratch.write(
            "bin/ffmpeg",
            fmt::format("#!/bin/sh\ncase $(ls -l /proc/$PPID/fd) in */odd/*) {}; exit 1;; esac\n"
                        "PATH=${{PATH#*:}} exec ffmpeg \"$@\"\n",
                        mishap));
        std::filesystem::permissions(script, std::filesystem::perms::owner_all);
        return fmt::format("PATH='{}':\"$PATH\"", script.parent_path().string());
    }

    void write_uploads(const std::vector<std::string>& names) const {
        for (const std::string& name : names) {
            scratch.write("in/" + name, upload());
        }
        scratch.write("in/skin.png", red_skin);
    }

    static constexpr Rgba red{255, 0, 0, 255};
    const std::string red_skin = png(1, {{255, 0, 0, 255}});
    const std::string blue_skin = png(1, {{0, 0, 255, 255}});
};

} // namespace diorama::test
