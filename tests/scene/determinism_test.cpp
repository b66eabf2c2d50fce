#include "support/playing.hpp"

#include <rapidcheck.h>

#include <set>

namespace diorama::test {
namespace {

/// All that a host could notice of a run.
struct Outcome {
    std::vector<Event> events;
    std::vector<std::tuple<Time, float, Vec3>> sounds;
    std::vector<std::tuple<Vec3, Vec2, Color>> corners;

    void hear(const Stage& stage) {
        events.insert(events.end(), stage.events().begin(), stage.events().end());
        for (const SoundCue& cue : stage.sounds()) {
            sounds.emplace_back(cue.time, cue.pitch, cue.position);
        }
    }

    void see(Playing& playing) {
        for (const Pass pass : all_passes) {
            for (const LooseVertex& corner : playing.corners(pass)) {
                corners.emplace_back(corner.position, corner.uv, corner.color);
            }
        }
    }

    bool operator==(const Outcome&) const = default;
};

constexpr Time run_length = 4s;

/// Two busy models, one on the other, with small pools. The host acts at each whole second, and
/// the steps also end at `cuts`.
Outcome run_in_steps(std::set<Time> cuts, const std::array<double, 3>& speeds) {
    Playing playing{busy_blocks(),
                    {.files = busy_files(),
                     .options = {.threads = 1},
                     .limits = {.particles = 40, .children = 9, .decals = 4}}};
    const InstanceId rider = must(playing.stage.add("model.mdl", {.play = {.offset = 130ms}}));
    must(playing.stage.attach(rider, playing.id, "head"));
    cuts.insert({1s, 2s, 3s, run_length});
    Outcome outcome;
    for (const Time cut : cuts) {
        outcome.hear(playing.at(cut).stage);
        if (cut == 1s || cut == 2s || cut == 3s) {
            playing.stage.set_speed(cut == 2s ? rider : playing.id, speeds.at(cut / 1s - 1));
            outcome.see(playing);
        }
        if (cut == 3s) {
            playing.play("Death");
        }
    }
    outcome.see(playing);
    return outcome;
}

Outcome crowd(Playing& playing, int count) {
    for (int i = 0; i < count; ++i) {
        must(playing.stage.add("model.mdl", {.play = {.offset = i * 7ms}}));
    }
    Outcome outcome;
    outcome.hear(playing.at(150ms).stage);
    outcome.see(playing);
    return outcome;
}

Outcome crowd(const StageOptions& options, int count) {
    Playing playing{busy_blocks(), {.files = busy_files(), .options = options}};
    return crowd(playing, count);
}

TEST(Determinism, AnyWayOfCuttingTimeGivesTheSameEventsSoundsAndFrames) {
    EXPECT_TRUE(rc::check([] {
        const auto any_below = [](std::int64_t end) {
            return *rc::gen::resize(100, rc::gen::inRange<std::int64_t>(0, end));
        };
        const auto any_speed = [] { return *rc::gen::element(0.0, 0.013, 1 / 3.0, 1.0, 1.7, 4.0); };
        const std::array speeds{any_speed(), any_speed(), any_speed()};
        std::set<Time> cuts;
        for (int left = *rc::gen::inRange(1, 100); left > 0; --left) {
            // Half of the cuts are round, so that they fall on keys and wraps.
            const Time grain = left % 2 == 0 ? 10ms : 1us;
            cuts.insert(any_below(run_length / grain) * grain);
        }
        const Outcome whole = run_in_steps({}, speeds);
        const Outcome cut = run_in_steps(cuts, speeds);
        RC_ASSERT(whole.sounds.size() > 5 && whole.corners.size() > 1000);
        const bool same_events = cut.events == whole.events;
        const bool same_outcome = cut == whole;
        RC_ASSERT(same_events);
        RC_ASSERT(same_outcome);
    }));
}

TEST(Determinism, ThreadCountChangesNothing) {
    EXPECT_TRUE(crowd({.threads = 1}, 150) == crowd({.threads = 4}, 150));
}

TEST(Determinism, SeedChangesParticlesAndNotEvents) {
    EXPECT_TRUE(crowd({.seed = 1}, 0).events == crowd({.seed = 2}, 0).events);
    EXPECT_FALSE(crowd({.seed = 1}, 0).corners == crowd({.seed = 2}, 0).corners);
}

TEST(Determinism, RestartPlaysTheSameAgain) {
    Playing playing{busy_blocks(), {.files = busy_files()}};
    playing.at(2500ms).stage.restart();
    must(playing.stage.add("model.mdl"));
    EXPECT_TRUE(crowd(playing, 2).corners == crowd(StageOptions{}, 2).corners);
}

TEST(Determinism, BuildingAViewChangesNothing) {
    const std::string blocks = R"(Bone "b" { Billboarded, CameraAnchored, )" + sliding() + "}" +
                               emitter("Parent 0, static EmissionRate 30, static Speed 50,") +
                               event("SPNxBOOM", "250", "Parent 0,");
    Playing watched{blocks};
    Playing alone{blocks};
    for (Time time{}; time < 150ms; time += 10ms) {
        watched.at(time).view(top_view());
    }
    Outcome first;
    Outcome second;
    first.see(watched.at(400ms));
    second.see(alone.at(400ms));
    EXPECT_FALSE(first.corners.empty());
    EXPECT_TRUE(first == second);
}

} // namespace
} // namespace diorama::test
