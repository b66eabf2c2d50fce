// Fixed scenes of each game, played through the public API alone and held against pins/.
#include "diorama/renderer.hpp"
#include "pinned/describe.hpp"
#include "pinned/pin.hpp"
#include "support/check.hpp"

#include <fmt/core.h>

namespace diorama::test {
namespace {

using namespace std::chrono_literals;

std::filesystem::path in_tests(std::string_view path) {
    return std::filesystem::path{DIORAMA_TESTS_FOLDER} / path;
}

Files assets() {
    Files files;
    for (const char* folder : {"pinned/assets", "stored/1/building", "stored/1/fant"}) {
        must(files.mount(in_tests(folder)));
    }
    return files;
}

FrameOptions seen_from(Vec3 eye, Vec3 target, float fov_degrees = 45) {
    return {.camera = {.eye = eye, .target = target, .fov_degrees = fov_degrees},
            .width = 160,
            .height = 120,
            .background = {0.1F, 0.1F, 0.15F, 1}};
}

/// Notes what happens on a stage under headings, and holds each kind of note against its own file.
class Pinned : public testing::Test {
protected:
    void play_until(Time time) {
        const Time step = time - stage.time();
        level ? level->advance(step) : stage.advance(step);
        note("events", describe(stage.events()));
        note("cues", describe(stage.sounds()));
        for (const Print& print : level ? level->prints() : std::span<const Print>{}) {
            note("events", fmt::format("{} us print {}", print.time.count(), print.text));
        }
    }

    void note(const std::string& kind, const std::string& lines, std::string_view heading = {}) {
        if (!lines.empty()) {
            notes_[kind] += fmt::format("# {} ms{}{}\n{}", stage.time() / 1ms,
                                        heading.empty() ? "" : ", ", heading, lines);
        }
    }

    void note_pose(InstanceId instance) { note("poses", describe(stage.pose(instance))); }

    /// Pins the draw list and the picture.
    void look(std::string_view name, const FrameOptions& options) {
        Frame frame;
        stage.build_frame(options, frame);
        std::string lines = describe(stage.census());
        for (const View& view : frame.views) {
            lines += describe(view);
        }
        note("draws", lines, name);
        expect_pinned(pin(fmt::format("{}.png", name)), must(renderer_.render(frame)));
    }

    /// Each of `kinds` must have been noted, and no other.
    void expect_pins(const std::vector<std::string>& kinds) {
        for (const std::string& kind : kinds) {
            expect_pinned(pin(kind + ".txt"), notes_[kind]);
        }
        EXPECT_EQ(notes_.size(), kinds.size());
        for (const Diagnostic& warning : stage.take_warnings()) {
            EXPECT_EQ(warning.severity, Severity::note) << to_string(warning);
        }
    }

    std::string scene; ///< What the names of its pins start with.
    Stage stage{assets(), {.seed = 7}};
    std::optional<Level> level;

private:
    std::filesystem::path pin(std::string_view name) const {
        return in_tests(fmt::format("pinned/pins/{}-{}", scene, name));
    }

    Renderer renderer_ = must(Renderer::create());
    std::map<std::string, std::string> notes_;
};

TEST_F(Pinned, WarcraftModel) {
    scene = "warcraft";
    must(stage.set_ground({HeightMap{.corner = {-150, -150},
                                     .spacing = 150,
                                     .columns = 3,
                                     .heights = {-9, 4, -20, 6, 0, -7, -15, -4, -12}},
                           true}));
    const InstanceId imp = must(stage.add("imp.mdl", {.team = 1, .play = {"Stand"}}));
    const InstanceId held = must(stage.add("shard.mdl", {.team = 4}));
    must(stage.attach(held, imp, "hand left"));
    FrameOptions view = seen_from({250, -70, 160}, {0, 0, 70});
    view.culling = Culling::none; // The children that fly out of the picture are pinned too.
    play_until(1130ms);
    note_pose(imp);
    note_pose(held);
    look("stand", view);

    must(stage.play(imp, {"Walk"}));
    stage.move(imp, placement({-20, 10, 0}, 25, 1.1F), 500ms);
    play_until(1205ms); // Half way through the cross-fade.
    note_pose(imp);
    play_until(1710ms);
    note_pose(imp);

    must(stage.play(imp, {"Spell"}));
    play_until(2490ms);
    note_pose(imp);
    look("spell", view);

    stage.tint(imp, {1, 0.7F, 0.7F, 0.5F});
    must(stage.submit_scene(SceneId{1}, {.model = "imp.mdl",
                                         .team = 6,
                                         .viewport = {104, 4, 52, 52},
                                         .background = Color{0, 0, 0, 1}}));
    play_until(3370ms); // Past the end of its sequence.
    note_pose(imp);
    look("faded-with-portrait", view);
    expect_pins({"poses", "draws", "events", "cues"});
}

TEST_F(Pinned, WowBuilding) {
    scene = "building";
    must(stage.add("hut.wmo", {.doodad_set = "Feast"}));
    const InstanceId banner =
        must(stage.add("banner.m2", {.transform = placement({6, -1.1F, 0.6F}, 170, 0.04F)}));
    play_until(730ms);
    note_pose(banner);

    FrameOptions inside = seen_from({0.6F, -0.4F, 1.5F}, {9, 0.4F, 1.2F}, 70);
    look("lightmap", inside);
    inside.lightmaps = false;
    look("vertex-light", inside);
    look("side-wall", seen_from({5, 1.4F, 1.7F}, {7.4F, -2, 0.8F}, 70));
    look("outside", seen_from({-8, -4, 3.5F}, {3, 0, 1.2F}));

    for (const Vec3 way : {Vec3{1, 0, 0}, {1, 0.7F, 0.1F}, {0.2F, -0.3F, -1}, {-1, 0, 0}}) {
        note("collision", describe(stage.cast_ray({2, 0.1F, 1}, way)));
    }
    const Walked walked = stage.move_capsule({}, {2, 0, 0}, {5, 2.5F, -0.1F});
    note("collision", fmt::format("walked to {} {} {}\n", rounded(walked.feet.x, 1),
                                  rounded(walked.feet.y, 1), rounded(walked.feet.z, 1)));
    expect_pins({"poses", "draws", "collision"});
}

TEST_F(Pinned, EcstaticaActors) {
    scene = "ecstatica";
    const InstanceId pip = must(stage.add("pip.json", {.transform = placement({0, 330, 0}, -20)}));
    const InstanceId crier =
        must(stage.add("crier.fan", {.transform = placement({0, -160, 0}), .play = {"Ring"}}));
    const FrameOptions view = seen_from({1050, 0, 520}, {0, 50, 280});
    for (const Time time : {410ms, 1290ms}) {
        play_until(time);
        note_pose(pip);
        note_pose(crier);
    }
    look("actions", view);

    stage.remove(pip);
    must(stage.play(crier, {"Parade"}));
    play_until(2230ms);
    note_pose(crier);
    look("scene", view);
    expect_pins({"poses", "draws", "events", "cues"});
}

TEST_F(Pinned, IdTechMapWithAScript) {
    scene = "map";
    level.emplace(stage, LevelOptions{.strict = true});
    must(level->load_map("maps/yard.map"));
    const auto look_through_camera = [this](std::string_view name) {
        FrameOptions options = seen_from({}, {});
        options.camera = level->camera().value();
        options.veil = level->veil();
        options.culling = Culling::none;
        note("entities", describe(*level));
        look(name, options);
    };
    play_until(330ms);
    look_through_camera("fading-in");
    play_until(1610ms);
    look_through_camera("riding");
    const std::vector<std::uint8_t> save = level->save();
    note("save", describe_save(save));
    play_until(3490ms);
    look_through_camera("dusk");
    const std::string straight = describe(*level);
    expect_pins({"entities", "draws", "events", "cues", "save"});

    must(level->restore(save, "save"));
    level->advance(3490ms - level->time());
    EXPECT_EQ(differences(straight, describe(*level)), "");
}

TEST_F(Pinned, OrdinaryMeshes) {
    scene = "meshes";
    must(stage.add("bench.obj", {.transform = placement({0, -40, 0})}));
    must(stage.add("gems.gltf", {.transform = placement({0, 38, 0}, 0, 40)}));
    play_until(10ms);
    FrameOptions view = seen_from({160, -40, 70}, {0, 0, 18});
    look("plain", view);
    view.fog = Fog{{0.6F, 0.6F, 0.7F, 1}, 140, 240};
    view.background = {0, 0, 0, 0};
    look("fog-over-nothing", view);
    note("collision", describe(stage.cast_ray({1, -42, 90}, {0, 0, -1})) +
                          describe(stage.cast_ray({90, 40, 26}, {-1, 0, 0})));
    expect_pins({"draws", "collision"});
}

} // namespace
} // namespace diorama::test
