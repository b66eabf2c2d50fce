#include "demo/demo.hpp"

#include "core/diagnostics.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "demo/sources.hpp"
#include "diorama/building.hpp"
#include "output/file_set.hpp"
#include "platform/child.hpp"
#include "platform/disk.hpp"
#include "platform/process.hpp"

#include <fmt/core.h>

namespace diorama::demo {
namespace {

using namespace std::chrono_literals;
using core::shell_word;
using std::filesystem::path;

constexpr Color night{0x0A / 255.0F, 0x0D / 255.0F, 0x18 / 255.0F, 1};

bool has_ffmpeg() {
    platform::ChildProgram ffmpeg;
    return !ffmpeg.start({"ffmpeg", "-version"}) && ffmpeg.finish().empty();
}

/// The name of this program where the PATH finds it, and otherwise its whole path.
std::string own_command() {
    const path self = platform::own_program();
    for (const std::string& folder : platform::paths_in_environment("PATH")) {
        if (platform::is_same_file(core::path_of(folder) / self.filename(), self)) {
            return "diorama";
        }
    }
    if (self.has_extension() && platform::is_same_file(self.filename(), self)) {
        return ".\\diorama"; // PowerShell would take a path in quotes for a text.
    }
    return self.empty() ? "diorama" : shell_word(core::text_of(self));
}

/// Each MDL model has a camera of its own for its clip.
Request request_for(const path& model, std::string sequence, const Request& base) {
    Request request;
    request.input = {
        .file = core::text_of(model), .strict = base.input.strict, .limits = base.input.limits};
    request.play.sequence = std::move(sequence);
    request.play.stage.threads = base.play.stage.threads;
    request.play.fps = 25;
    request.picture = {.width = 480, .height = 360, .camera = "Demo"};
    return request;
}

} // namespace

Result<> write_sources(const path& folder) {
    output::FileSet sources{output::Gate{}};
    for (const auto& [name, bytes] : make_sources()) {
        const path file = folder / core::path_of(name);
        if (Result<> added = sources.add(file, bytes, output::Replaces::own); !added) {
            return added.error().blame != Blame::caller
                       ? added
                       : core::caller_error(
                             "demo-file-changed", core::text_of(file),
                             "it differs from the demo's own file, and is left as it is",
                             "move it away, or choose another folder with -o");
        }
    }
    return sources.commit();
}

Result<> make_shots(const path& folder, const Request& base, const Observer& observer,
                    const std::function<Result<>(const Shot&)>& render) {
    Result<output::Receipt> receipt =
        output::Receipt::open(folder / core::path_of(output::folder_receipt_name));
    DIORAMA_TRY(receipt);
    for (const Shot& shot : shots(folder, base)) {
        const std::optional<output::Digest> present = output::digest_of(shot.output);
        if (present && !receipt->lists(shot.output, *present)) {
            observer.warn(core::warning("output-taken", {core::text_of(shot.output)},
                                        "the demo did not write this file, so it is left as it is",
                                        "move it away to have it made again"));
            continue;
        }
        Result<> made = render(shot);
        if (made) {
            receipt->record(shot.output, output::digest_of(shot.output).value_or(0));
            made = output::write_file({receipt->path()}, receipt->write());
        }
        if (!made) {
            return made;
        }
    }
    return {};
}

Result<> make_keep(const path& folder, const Request& base, const Observer& observer) {
    const path lit = folder / "keep-lit.wmo";
    if (platform::exists(lit)) {
        return {};
    }
    const Request plain = request_for(folder / "keep.wmo", "", base);
    if (!platform::exists(core::path_of(plain.input.file))) {
        DIORAMA_TRY(build_building(request_for(folder / "keep.project.json", "", base),
                                   core::path_of(plain.input.file), {}, observer));
    }
    const BakeOptions at_night{.light = {.texel_size = 0.25F, .daylight = false}};
    const Result<Baked> baked = bake_building(plain, lit, at_night, observer);
    DIORAMA_TRY(baked);
    return {};
}

std::vector<Shot> shots(const path& folder, const Request& base) {
    Request portal = request_for(folder / "portal.mdl", "Stand", base);
    portal.picture.width = 640;
    portal.picture.height = 480;
    portal.picture.background = night;

    Request poster = portal;
    poster.picture.width = 1440;
    poster.picture.height = 1080;
    poster.play.time = 4950ms;

    Request mine = request_for(folder / "mine.mdl", "Death Spell", base);
    mine.play.ground.kind = core::text_of(folder / "ground.png");
    mine.play.duration = 3600ms;

    Request walker = request_for(folder / "walker.mdl", "Walk", base);
    walker.play.ground = mine.play.ground;
    walker.play.time = 6s; // The second round, so that the clip starts with prints on the ground.
    walker.play.fps = 20;

    Request pip = request_for(folder / "pip.json", "Walk and wave", base);
    pip.picture.camera.reset();
    pip.play.time = 1s; // The second pass, which starts where it ends.

    Request scene = request_for(folder / "maps/scene.map", "", base);
    scene.picture = {.width = 640, .height = 360, .background = night};
    scene.play.fps = 20;

    Request vale = request_for(folder / "Vale.w3x", "", base);
    vale.picture = {.width = 1280, .height = 720, .background = night};

    return {{scene, folder / (has_ffmpeg() ? "scene.mp4" : "scene.webp")},
            {vale, folder / "vale.png"},
            {poster, folder / "portal.png"},
            {portal, folder / "portal.webp"},
            {mine, folder / "mine.webp"},
            {mine, folder / (has_ffmpeg() ? "mine.mp4" : "mine.wav")},
            {walker, folder / "footprints.webp"},
            {pip, folder / "pip.webp"}};
}

std::string next_steps(const path& folder) {
    const auto file = [&](std::string_view name) {
        return shell_word(core::text_of(folder / core::path_of(name)));
    };
    return fmt::format("\nOpen {1} in a browser. The models, the map and its script are text: edit "
                       "and render them.\n"
                       "Try next:\n"
                       "  {0} view {2}\n"
                       "  {0} render {2} --team 1 --turntable -o turntable.webp\n"
                       "  {0} render {2} --sequence Death -o death.webp\n"
                       "  {0} render {4} --sequence Walk -o steps.wav\n"
                       "  {0} trace {3} --sequence 'Death Spell' --duration 1000 --show events\n"
                       "  {0} explain pip --map {5} --difficulty 2\n"
                       "  {0} render {6} --plan -o plan.png\n"
                       "  {0} check {7}\n"
                       "  {0} info {2}",
                       own_command(), file(has_ffmpeg() ? "scene.mp4" : "scene.webp"),
                       file("portal.mdl"), file("mine.mdl"), file("walker.mdl"),
                       file("maps/scene.map"), file("keep-lit.wmo"),
                       shell_word(core::text_of(folder)));
}

} // namespace diorama::demo
