// Saving and restoring.
#include "core/random.hpp"
#include "games/idtech/game/save_file.hpp"
#include "staged.hpp"

#include <rapidcheck.h>

namespace diorama::test {
namespace {

/// Every class, with timers, random choices and waiting threads.
Sources busy_scene() {
    return {
        .entities =
            map_entity("info_player_start", "origin=0 300 0") +
            map_entity("guard", "name=u; target=a") +
            map_entity("path_corner",
                       "name=a; origin=120 0 0; target=b; target1=c; wait=0.2; random=0.2") +
            map_entity("path_corner", "name=b; origin=0 90 0; target=a; anim=attack; run=1") +
            map_entity("path_corner", "name=c; origin=0 -90 0; target=a") +
            map_entity("func_mover", "name=lift; origin=60 0 -6; accel_time=0.2",
                       box_brush({-30, -30, 0}, {30, 30, 8})) +
            map_entity("light", "name=lamp; bind=lift") + map_entity("func_rotating", "name=fan") +
            map_entity("func_bobbing", "bind=fan; origin=9 0 0") + map_entity("func_pendulum", "") +
            map_entity("func_door", "name=door; origin=-99 0 0; wait=0.3",
                       box_brush({0, 0, 0}, {40, 4, 9})) +
            map_entity("trigger_timer", "start_on=1; wait=0.5; random=0.3; target=count") +
            map_entity("trigger_count", "name=count; count=2; repeat=1; delay=0.1; target=door; "
                                        "target1=dancer; call=shoot") +
            map_entity("trigger_multiple", "anyTouch=1; origin=90 0 0; target=lamp; target1=fan",
                       box_brush({0, -9, 0}, {9, 9, 9})) +
            map_entity("func_animate",
                       "name=dancer; model=unit.mdl; num_anims=2; anim1=attack; anim2=death") +
            map_entity("speaker", "s_shader=cry.wav; s_looping=1") +
            map_entity("func_cameraview", "name=eye; bind=lift"),
        .script = R"(sys.setCamera($eye); sys.fadeIn('0 0 0', 2);
            while (1) {
                $lift.moveToPos('60 0 0' + '0 0 8' * sys.random(1));
                $lamp.fadeOutLight(0.7);
                sys.waitFor($lift);
                sys.println("lift " + $lift.getOrigin() + " sword " + $sword.getWorldOrigin());
            })",
        .defs = def("guard", "inherit=unit; def_attach=blade") +
                def("blade", "spawnclass=idEntity; name=sword; model=unit.mdl; joint=hand") +
                def("bolt", "spawnclass=idProjectile; gravity=300; velocity=90 0 0; "
                            "def_result=thing; remove_time=200"),
        .functions = R"(float shots;
            void shoot() {
                entity bolt = sys.spawn("bolt");
                bolt.launch('0 0 60', sys.angToForward('0 1 0' * sys.random(360)), '0 0 0');
                sys.waitFor(bolt);
                shots += 1;
                sys.println("shot " + shots + " at " + bolt.getOrigin());
            })",
        .brushes = box_brush({-500, -500, -10}, {500, 500, 0})};
}

std::string state_of(const Level& level) {
    std::string text = fmt::format("{} {} {} {}\n", level.time().count(), level.veil().a,
                                   level.camera()->eye.x, level.loops().size());
    for (const Entity* entity : level.entities()) {
        text += fmt::format("{} {} {} {} {} {}", static_cast<int>(entity->id()), entity->name(),
                            entity->sequence(), entity->hidden(), entity->busy(),
                            entity->targets().size());
        for (const float number : entity->world_transform().elements) {
            text += fmt::format(" {}", number);
        }
        for (const auto& arg : entity->args().all()) {
            text += fmt::format(" {}={}", arg->key, arg->value);
        }
        text += '\n';
    }
    return text;
}

TEST(Saves, AtAnyMomentGoOnAsAStraightRunDoes) {
    constexpr Time end = 5s;
    Staged straight{busy_scene()};
    straight.at(end);
    ASSERT_THAT(straight.printed, testing::AllOf(HasSubstr("shot 2"), HasSubstr("lift")));
    ASSERT_THAT(straight.warnings(), IsEmpty());
    Staged broken{busy_scene()};
    const std::vector<std::uint8_t> start = broken.level.save();

    EXPECT_TRUE(rc::check([&] {
        const Time first{*rc::gen::resize(100, rc::gen::inRange<Time::rep>(0, end.count()))};
        const Time second{*rc::gen::resize(100, rc::gen::inRange(first.count(), end.count()))};
        must(broken.level.restore(start, "start"));
        broken.printed.clear();
        for (const Time moment : {first, second}) {
            const std::vector<std::uint8_t> saved = broken.at(moment).level.save();
            must(broken.level.restore(saved, "save"));
            RC_ASSERT(broken.level.save() == saved);
        }
        RC_ASSERT(broken.at(end).printed == straight.printed);
        RC_ASSERT(state_of(broken.level) == state_of(straight.level));
    }));
}

TEST(Saves, StepSizeChangesNothing) {
    Staged whole{busy_scene()};
    Staged pieces{busy_scene()};
    for (Time time{}; time <= 3s; time += 7500us) {
        pieces.at(time);
    }
    EXPECT_EQ(whole.at(3s).level.save(), pieces.level.save());
}

TEST(Saves, CutOffForeignDamagedAndNewerFilesAreRefusedAndChangeNothing) {
    Staged staged{busy_scene()};
    const std::vector<std::uint8_t> saved = staged.at(1s).level.save();
    const std::string before = state_of(staged.at(2s).level);
    const auto refusal = [&](const auto& change) {
        std::vector<std::uint8_t> bytes = saved;
        change(bytes);
        return failure(staged.level.restore(bytes, "s")).code;
    };
    for (const std::size_t size : {std::size_t{3}, std::size_t{20}, saved.size() - 1}) {
        EXPECT_EQ(refusal([&](auto& bytes) { bytes.resize(size); }), "save-cut-off");
    }
    EXPECT_EQ(refusal([](auto& bytes) { bytes[0] = 'X'; }), "save-foreign");
    EXPECT_EQ(refusal([](auto& bytes) { bytes[8] = 2; }), "save-newer");
    EXPECT_EQ(refusal([](auto& bytes) { bytes[500] ^= 1; }), "save-damaged");
    EXPECT_EQ(state_of(staged.level), before);
}

TEST(Saves, ChangedScriptOrMapIsRefused) {
    const std::vector<std::uint8_t> saved = Staged{busy_scene()}.at(1s).level.save();
    Sources sources = busy_scene();
    sources.functions += "float more;";
    EXPECT_THAT(to_string(failure(Staged(sources).level.restore(saved, "s"))),
                testing::AllOf(HasSubstr("m.script"), HasSubstr("changed")));
    sources = busy_scene();
    sources.world_keys = "gravity=1";
    EXPECT_EQ(failure(Staged(sources).level.restore(saved, "s")).code, "save-map-changed");
}

TEST(Saves, AbsurdFieldsUnderARightChecksumAreRefusedOrPlay) {
    Staged staged{busy_scene()};
    const std::vector<idtech::Record> sound =
        must(idtech::read_save(staged.at(1500ms).level.save(), "s"));
    core::Random random{7};
    int played = 0;
    for (int round = 0; round < 60; ++round) {
        std::vector<idtech::Record> records = sound;
        for (idtech::Record& record : records) {
            for (auto& [name, section] : record.sections) {
                for (auto& [field, value] : section.values) {
                    constexpr std::array<std::int64_t, 5> integers{0, 3, -1, INT64_MAX, INT64_MIN};
                    constexpr std::array<double, 4> floats{0, NAN, 1e30, -INFINITY};
                    auto* whole = std::get_if<Fields::Integers>(&value);
                    auto* real = std::get_if<Fields::Floats>(&value);
                    if (random.unit() > 0.05F || field == "id") {
                        continue;
                    }
                    if (whole != nullptr) {
                        whole->assign(whole->size(), integers[random.next() % integers.size()]);
                    } else if (real != nullptr) {
                        real->assign(real->size(), floats[random.next() % floats.size()]);
                    }
                }
            }
        }
        if (staged.level.restore(idtech::write_save(records), "s")) {
            staged.level.advance(300ms);
            played += frame_of(staged.stage).views.empty() ? 0 : 1;
        }
    }
    EXPECT_GT(played, 30);
}

TEST(Saves, EcstaticaActorKeepsWhatItsOlderActionsDid) {
    const Sources sources{
        .entities = map_entity("func_animate", "name=a; model=ball.json"),
        .script = R"(float i; for (i = 0; i < 5; i++) { $a.playAnim(0, "Hop"); sys.wait(0.6); })",
        .files = {{"ball.json", R"({"format": "fant-text", "text_version": 1, "version": 31,
            "actors": [{"class": "ADD_THING", "actor": "Ball"}, {"class": "ADD_PART_TO_THING", "part": "A"},
                       {"class": "VECTOR1", "part": "A", "half_axes": [50, 50, 50]}],
            "actions": [{"class": "PSEUDO_ACTION", "action": "Hop", "ticks": 30},
                        {"class": "PSEUDO_KEY", "position": 65535}, {"class": "MOVE_THING", "travel": [0, 0, 600]}]})"}}};
    const auto front_of = [](Staged& staged) {
        return staged.stage.bounds(staged["a"].instance())->maximum.x;
    };
    Staged played{sources};
    Staged restored{sources, {}, false};
    must(restored.level.restore(played.at(2700ms).level.save(), "a.save"));
    EXPECT_GT(front_of(played), 240);
    EXPECT_EQ(front_of(restored), front_of(played));
}

} // namespace
} // namespace diorama::test
