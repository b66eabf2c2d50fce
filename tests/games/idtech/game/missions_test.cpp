// What the missions of The Dark Mod and the levels of Doom 3 lean on.
#include "staged.hpp"

namespace diorama::test {
namespace {

const std::string player = map_entity("info_player_start", "origin=0 500 0");

TEST(Scripts, OneThatFailsCostsOnlyItself) {
    Staged staged{
        {.entities = map_entity("trigger_relay", "name=t; call=gone"), .script = "float x = ;"}};
    staged["t"].trigger(nullptr);
    EXPECT_THAT(staged.at(100ms).warnings(), ElementsAre("script-invalid"));
}

TEST(Scripts, CanBeSwitchedOff) {
    Staged staged{{.script = "nonsense"}, {.scripts = false}};
    EXPECT_THAT(staged.at(100ms).warnings(), IsEmpty());
}

TEST(Scripts, CustomScriptsComeFirstAndTheGamesFunctionsAreStoodInFor) {
    Staged staged{
        {.entities = map_entity("atdm:mover_door", "name=d"),
         .script = "greet(); frob_door($d); sys.print($d.IsOpen());",
         .files = {{"script/tdm_custom_scripts.script", R"(void greet() { sys.print("hi"); })"}}}};
    EXPECT_EQ(staged.at(16ms).printed, "hi1");
}

TEST(Scripts, IgnoredEventsAreListedAndSummedUpInOneWarning) {
    Staged staged{{.entities = map_entity("thing", "name=t"),
                   .script = R"(sys.music("a"); $t.setGui(1, "a"); sys.music("b"); sys.print(1);)",
                   .functions = "void never() { sys.say(\"a\"); }"}};
    EXPECT_EQ(staged.at(16ms).printed, "1");
    ASSERT_EQ(staged.level.ignored_calls().size(), 3);
    EXPECT_EQ(staged.level.ignored_calls()[1].entity, "t");
    const std::vector<Diagnostic> warnings = staged.stage.take_warnings();
    ASSERT_THAT(codes(warnings), ElementsAre("script-events-ignored"));
    EXPECT_THAT(warnings[0].message, testing::EndsWith(": music, setGui"));
}

TEST(Scripts, TraceFindsWhatIsInTheWay) {
    Staged staged{{.brushes = box_brush({40, -8, -8}, {50, 8, 8})}};
    staged.run(R"(sys.print(sys.tracePoint('0 0 0', '80 0 0', MASK_SOLID, $null_entity));
                  sys.print("|" + sys.getTraceNormal() + "|" + sys.getTraceEntity().getName());)");
    EXPECT_EQ(staged.at(16ms).printed, "0.500000|-1 0 0|world");
}

TEST(Objectives, AreStateAndCallTheirScriptsOnce) {
    Staged staged{
        {.entities =
             player +
             map_entity("atdm:target_addobjectives", "obj1_script_complete=done; obj2_state=3") +
             map_entity("atdm:target_setobjective_state", "name=t; obj_id1=1; obj_state=1"),
         .functions = R"(void done() { sys.print("done"); })"}};
    staged.run("sys.trigger($t); $player1.setObjectiveState(1, OBJ_COMPLETE);").at(32ms);
    staged.run("sys.print($player1.getObjectiveState(1) + \"\" + $player1.getObjectiveState(2));");
    EXPECT_EQ(staged.at(48ms).printed, "done13");
}

TEST(FrobDoors, StayShutWhileLockedAndOpenWhenUnlocked) {
    Staged staged{{.entities = map_entity("atdm:mover_door",
                                          "name=d; locked=1; rotate=0 -80 0; move_time=0.8")}};
    EXPECT_FALSE(staged.run("$d.Open();").at(160ms)["d"].angles().y != 0);
    staged.run("$d.Unlock();").at(1200ms).run("sys.print($d.GetFractionalPosition());");
    EXPECT_TRUE(near(staged["d"].angles(), {0, 280, 0}));
    EXPECT_EQ(staged.at(1216ms).printed, "1");
}

TEST(FrobDoors, WaitForTheirHandleAndTakeTheirPeerAlong) {
    Staged staged{{.entities = map_entity("atdm:mover_door", "name=d; door_handle=h; open_peer=e") +
                               map_entity("atdm:mover_door_sliding", "name=e; translate=0 0 50") +
                               map_entity("atdm:mover_door_handle", "name=h; origin=30 0 0")}};
    EXPECT_EQ(staged.run("$d.frob();").at(160ms)["d"].angles().y, 0);
    EXPECT_NE(staged["h"].angles(), Vec3{});
    EXPECT_TRUE(near(staged.at(2s)["h"].world_origin(), {0, 30, 0}));
    EXPECT_TRUE(near(staged["h"].angles(), {0, 0, 0}));
    EXPECT_TRUE(near(staged["e"].origin(), {0, 0, 50}));
}

TEST(FrobDoors, OneThatIsNotFrobableIsLeftAlone) {
    Staged staged{{.entities = map_entity("atdm:mover_door", "name=d")}};
    EXPECT_EQ(staged.run("$d.setFrobable(false); $d.frob();").at(2s)["d"].angles(), Vec3{});
}

TEST(FrobDoors, GoOnFromASaveInTheMiddleOfTheirWay) {
    const Sources sources{.entities =
                              map_entity("atdm:mover_door", "name=d; auto_close_time=0.32")};
    Staged first{sources};
    const std::vector<std::uint8_t> save = first.run("$d.Open();").at(480ms).level.save();
    Staged second{sources, {}, false};
    must(second.level.restore(save, "save"));
    EXPECT_EQ(second.at(1800ms)["d"].angles(), first.at(1800ms)["d"].angles());
    EXPECT_THAT(second["d"].angles().y, testing::AllOf(testing::Gt(10), testing::Lt(80)));
}

TEST(Moveables, RestOnWhatIsBelowUnlessToldNotTo) {
    Staged staged{
        {.entities =
             map_entity("moveable_base", "name=a; model=unit.mdl; origin=0 0 90") +
             map_entity("moveable_base", "name=b; model=unit.mdl; origin=20 0 90; nodrop=1"),
         .brushes = box_brush({-50, -50, 0}, {50, 50, 10})}};
    EXPECT_NEAR(staged.stage.bounds(staged["a"].instance())->minimum.z, 10, 0.01);
    EXPECT_EQ(staged["b"].origin().z, 90);
}

TEST(Lamps, GoOutWithTheirFlames) {
    Staged staged{{.entities = map_entity("candle", "name=c"),
                   .defs = def("candle", "spawnclass=idEntity; def_attach=flame") +
                           def("flame", "spawnclass=idLight; name=f; model_lit=unit.mdl")}};
    EXPECT_EQ(staged["f"].sequence(), "Stand");
    staged.run("$c.extinguishLights(); sys.print($f.getLightLevel());");
    EXPECT_EQ(staged.at(16ms).printed, "0");
    EXPECT_EQ(staged["f"].sequence(), "");
}

TEST(Sounds, AnswerTheirLengthFollowTheirEntityAndFade) {
    Staged staged{{.entities = map_entity("func_mover", "name=m")}};
    staged.run(R"(sys.print($m.startSoundShader("cry.wav", SND_CHANNEL_BODY) > 0);
                  $m.setOrigin('9 0 0'); $m.fadeSound(SND_CHANNEL_BODY, -20, 0);)");
    const std::span<const SoundCue> cues = staged.at(16ms).stage.sounds();
    EXPECT_EQ(staged.printed, "1");
    ASSERT_EQ(cues.size(), 2);
    EXPECT_EQ(cues[1].changed_channel, cues[0].channel);
    EXPECT_EQ(cues[1].position, (Vec3{9, 0, 0}));
    EXPECT_NEAR(cues[1].volume, 0.1, 1e-4);
}

TEST(Triggers, OneThatIsSpentIsRemoved) {
    Staged staged{{.entities = map_entity("trigger_once", "name=t")}};
    EXPECT_THAT(staged.run("sys.trigger($t);").at(48ms).names(), ElementsAre("world"));
}

std::size_t particles_in(const Staged& staged) {
    return frame_of(staged.stage).views[0].vertices.size() / 6;
}

TEST(Emitters, StreamWhileTheyAreOnAndLetTheLastParticlesLive) {
    Staged staged{{.entities = map_entity("func_emitter", "name=e; model=p.prt; start_off=1"),
                   .files = {{"particles/a.prt", "particle p { { count 10  time 1  speed 0 } }"}}}};
    EXPECT_EQ(particles_in(staged.at(2s)), 0);
    EXPECT_EQ(particles_in(staged.run("sys.trigger($e);").at(2448ms)), 5);
    EXPECT_EQ(particles_in(staged.at(4048ms)), 10);
    EXPECT_EQ(particles_in(staged.run("sys.trigger($e);").at(4560ms)), 5);
    EXPECT_EQ(particles_in(staged.at(5200ms)), 0);
}

TEST(Emitters, ParticlesFallByTheGamesFormula) {
    Staged staged{
        {.entities = map_entity("func_emitter", "name=e; model=p.prt; start_off=1"),
         .files = {{"particles/a.prt", R"(particle p { { count 1  time 2  speed 10  gravity 4
                        distribution rect 0 0 0  direction cone 0  size 1  offset 0 3 0 } })"}}}};
    staged.at(160ms).run("sys.trigger($e);").at(1160ms);
    const Box box = box_around(frame_of(staged.stage).views[0].vertices);
    EXPECT_NEAR(box.minimum.z + box.maximum.z, 2 * (10 - 4), 0.05);
    EXPECT_NEAR(box.minimum.y + box.maximum.y, 2 * 3, 0.05);
}

const FileMap imp{{"imp.md5mesh", R"(MD5Version 10 commandline "" numJoints 2 numMeshes 1
    joints { "origin" -1 ( 0 0 0 ) ( 0 0 0 )  "hand" 0 ( 4 0 0 ) ( 0 0 0 ) }
    mesh { shader "white" numverts 3
        vert 0 ( 0 0 ) 0 1  vert 1 ( 0 0 ) 1 1  vert 2 ( 0 0 ) 2 1  numtris 1  tri 0 0 1 2
        numweights 3  weight 0 1 1 ( 0 0 0 )  weight 1 1 1 ( 0 1 0 )  weight 2 1 1 ( 0 0 1 ) })"},
                  {"wave.md5anim", R"(MD5Version 10 commandline "" numFrames 3 numJoints 2
    frameRate 2 numAnimatedComponents 1
    hierarchy { "origin" -1 0 0  "hand" 0 4 0 }
    bounds { ( 0 0 0 ) ( 1 1 1 )  ( 0 0 0 ) ( 1 1 1 )  ( 0 0 0 ) ( 1 1 1 ) }
    baseframe { ( 0 0 0 ) ( 0 0 0 )  ( 4 0 0 ) ( 0 0 0 ) }
    frame 0 { 0 }  frame 1 { 50 }  frame 2 { 0 })"}};

TEST(Md5, AnimsOfAModelDeclarationMoveTheMeshAndWhatIsBoundToAJoint) {
    Staged staged{
        {.entities = map_entity("func_animate", "name=a; model=imp; start_anim=idle") +
                     map_entity("thing", "name=t; origin=4 0 0; bind=a; bindToJoint=hand"),
         .defs = "model imp { mesh imp.md5mesh  anim idle wave.md5anim }",
         .files = imp}};
    staged.run("sys.print($a.animLength(0, \"idle\"));").at(1256ms);
    EXPECT_EQ(staged.printed, "1");
    EXPECT_NEAR(staged["t"].world_origin().z, 25, 2);
    const View view = frame_of(staged.stage, {.culling = Culling::none}).views[0];
    EXPECT_NEAR(triangle(view, view.items(Pass::solid).at(0), 0)[0].position.z, 25, 2);
}

TEST(Md5, AnAnimOfAnotherSkeletonIsLeftOutWithItsCause) {
    FileMap files = imp;
    std::string& anim = files["wave.md5anim"];
    anim.replace(anim.find("numJoints 2"), 11, "numJoints 3");
    Staged staged{{.entities = map_entity("func_static", "model=imp"),
                   .defs = "model imp { mesh imp.md5mesh  anim idle wave.md5anim }",
                   .files = files}};
    EXPECT_THAT(staged.stage.take_warnings().at(0).message,
                HasSubstr("it has 3 joints, and its mesh has 2"));
}

} // namespace
} // namespace diorama::test
