// Maps and defs through the command.
#include "command.hpp"
#include "support/maps.hpp"

namespace diorama::test {
namespace {

class MapCommand : public Command {
protected:
    MapCommand() {
        scratch.write(
            "def/a.def",
            def("person", "spawnclass=idAI; health=100; editor_usage=x") +
                def("guard", "inherit=person; health=150; def_attach=torch; name_attach=t") +
                def("torch", "spawnclass=idLight; _color=1 1 1"));
        scratch.write("maps/m.map",
                      map_of(map_entity("guard", "name=g; diff_2_change_0=health; diff_2_arg_0=*2; "
                                                 "set _color on t=1 0 0; diff_1_nospawn=1") +
                                 map_entity("func_mover", "name=m") +
                                 map_entity("info_player_start", "") +
                                 map_entity("func_cameraview", "name=back; angle=180"),
                             "", box_brush({50, -500, -500}, {60, 500, 500}, "red")));
        scratch.write("maps/m.script", R"(void main() {
            $m.moveToPos('100 0 0'); sys.waitFor($m); sys.print("there"); sys.setCamera($back); })");
    }
};

TEST_F(MapCommand, ExplainGivesADefsKeysWithOriginsAndWhatTheyHid) {
    const json def = run("explain GUARD --data . --json").lines().at(0);
    EXPECT_EQ(def["args"]["health"], "150");
    EXPECT_EQ(def["origins"]["spawnclass"], "def/a.def:2");
    EXPECT_EQ(def["hidden"]["health"][0], (json{{"value", "100"}, {"origin", "def/a.def:3"}}));
    EXPECT_EQ(def["attachments"][0]["args"]["spawnclass"], "idLight");
}

TEST_F(MapCommand, ExplainGivesAnEntityAtADifficulty) {
    const json guard = run("explain g --map maps/m.map --difficulty 2 --json").lines().at(0);
    EXPECT_EQ(guard["args"]["health"], "300");
    EXPECT_EQ(guard["origins"]["health"], "rule diff_2_change_0 at maps/m.map:16 (*2)");
    EXPECT_EQ(guard["hidden"]["health"].size(), 2);
    EXPECT_EQ(guard["attachments"][0]["args"]["_color"], "1 0 0");
    EXPECT_THAT(run("explain g --map maps/m.map --difficulty 1").out,
                HasSubstr("does not spawn: \"diff_1_nospawn\" is \"1\" at maps/m.map:19"));
}

TEST_F(MapCommand, ExplainNamesWhatIsUnknownAndWhatIsLikeIt) {
    const Outcome done = run("explain uar --data .");
    EXPECT_EQ(done.status, 3);
    EXPECT_THAT(done.err, HasSubstr("\"uar\"; these are like it: guard"));
}

TEST_F(MapCommand, TraceShowsEntitiesAndPrints) {
    const std::vector<json> entities = run("trace maps/m.map --show entities --time 528").lines();
    ASSERT_EQ(entities.size(), 7);
    EXPECT_EQ(entities[1]["spawnclass"], "idAI");
    EXPECT_EQ(entities[2]["master"], "g");
    EXPECT_NEAR(entities[3]["origin"][0].get<double>(), 51.2, 0.01);
    EXPECT_EQ(run("trace maps/m.map --show events --duration 2000").out,
              "{\"type\":\"print\",\"time_ms\":1024,\"text\":\"there\"}\n");
}

TEST_F(MapCommand, RestoreGoesOnFromASaveOnTheSameClock) {
    ASSERT_EQ(run("trace maps/m.map --show stats --duration 500 --save s.save").status, 0);
    EXPECT_EQ(
        run("trace maps/m.map --show entities,events --restore s.save --duration 1000 --fps 2").out,
        run("trace maps/m.map --show entities,events --time 500 --duration 1000 --fps 2").out);
    EXPECT_EQ(run("trace maps/m.map --show events --restore s.save --time 100").status, 2);
    scratch.write("maps/other.map", map_of(""));
    EXPECT_THAT(run("trace maps/other.map --show events --restore s.save").err,
                HasSubstr("save-foreign"));
    EXPECT_EQ(run("trace m.mdl --show events --save t.save").status, 2);
}

TEST_F(MapCommand, RenderLooksThroughThePlayerThenTheScriptsCamera) {
    for (const auto& [options, sees_wall] : {std::pair{"--time 500", true},
                                             {"--time 1500", false},
                                             {"--time 500 --camera back", false},
                                             {"--time 1500 --camera none", true}}) {
        const Outcome done =
            run(fmt::format("render maps/m.map -o a.png --size 16 --lighting none {}", options));
        ASSERT_EQ(done.status, 0) << done.err;
        EXPECT_EQ(pixel(picture("a.png"), 8, 8)[0] > 200, sees_wall) << options;
    }
}

TEST_F(MapCommand, RunawayScriptIsStoppedAndFailsOnlyAStrictRun) {
    scratch.write("maps/m.script", "void main() { while (1) {} }");
    const Outcome done = run("trace maps/m.map --show events --duration 100");
    EXPECT_EQ(done.status, 0);
    EXPECT_THAT(done.err, HasSubstr("m.script: line 1"));
    EXPECT_EQ(run("trace maps/m.map --show events --duration 100 --strict").status, 3);
}

} // namespace
} // namespace diorama::test
