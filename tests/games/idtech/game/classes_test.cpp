// What the library's own classes do.
#include "diorama/mixer.hpp"
#include "staged.hpp"

namespace diorama::test {
namespace {

std::string mover(const std::string& keys = {}) {
    return map_entity("func_mover", "name=m; model=unit.mdl;" + keys);
}

TEST(Movers, SpeedUpAndSlowDownAndAreWaitedFor) {
    Staged staged{{.entities = mover("move_time=1.6; accel_time=0.8; decel_time=0.8")}};
    staged.run(R"($m.move(UP, 80); sys.waitFor($m); sys.print(sys.getTime());)");
    EXPECT_NEAR(staged.at(400ms)["m"].origin().z, 10, 0.01);
    EXPECT_NEAR(staged.at(800ms)["m"].origin().z, 40, 0.01);
    EXPECT_NEAR(staged.at(1200ms)["m"].origin().z, 70, 0.01);
    EXPECT_EQ(staged.at(2s)["m"].origin().z, 80);
    EXPECT_EQ(staged.printed, "1.600000");
}

TEST(Movers, SpeedSetsTheTimeAndDirectionsFollowItsYaw) {
    Staged staged{{.entities = mover("angle=90")}};
    staged.run("$m.speed(50); $m.move(FORWARD, 100);");
    EXPECT_TRUE(near(staged.at(800ms)["m"].origin(), {0, 40, 0}));
    staged.run("$m.time(0.16); $m.move(WEST, 10); $m.rotateOnce('0 450 0');");
    EXPECT_TRUE(near(staged.at(1s)["m"].origin(), {-10, 40, 0}));
    EXPECT_TRUE(near(staged["m"].angles(), {0, 180, 0}));
    staged.run("$m.time(0);");
    EXPECT_THAT(staged.warnings(), ElementsAre("bad-move"));
}

TEST(Movers, PictureMovesEvenlyBetweenTicks) {
    Staged staged{{.entities = mover()}};
    staged.run("$m.moveToPos('1000 0 0');");
    for (const int ms : {100, 105, 110, 115}) {
        staged.at(std::chrono::milliseconds{ms});
        EXPECT_NEAR(staged.stage.bounds(staged["m"].instance())->minimum.x, ms - 16, 0.01);
    }
}

TEST(Movers, RotaterRunsUntilItIsTriggered) {
    Staged staged{{.entities = map_entity("func_rotating", "name=r; speed=50; x_axis=1")}};
    staged.at(800ms).run("sys.trigger($r);");
    EXPECT_TRUE(near(staged.at(2s)["r"].angles(), {0, 0, 40}));
}

TEST(Movers, BobberAndPendulumSwingAsTheGamesDo) {
    Staged staged{
        {.entities = map_entity("func_bobbing", "name=b; speed=3.2; height=10; origin=0 0 5") +
                     map_entity("func_pendulum", "name=p; freq=0.3125; speed=20")}};
    // The period is twice what the keys suggest, and the reach is its quarter times the root of 2.
    EXPECT_NEAR(staged.at(1600ms)["b"].origin().z, 5 + 10 * 1.6 * 1.4142, 0.01);
    EXPECT_NEAR(staged["p"].angles().z, 20 * 1.6 * 1.4142, 0.01);
    EXPECT_NEAR(staged.at(3200ms)["b"].origin().z, 5, 0.01);
}

TEST(Movers, FollowASplineAtAnEvenPaceAndTurnWithIt) {
    Staged staged{
        {.entities = mover("move_time=1.6") +
                     map_entity("func_splinemover",
                                "name=s; curve_CatmullRomSpline=3 ( 0 0 0 0 10 0 0 80 0 )")}};
    staged.run("$m.startSpline($s);");
    EXPECT_NEAR(staged.at(1200ms)["m"].angles().y, 90, 0.01);
    EXPECT_TRUE(near(staged.at(2s)["m"].origin(), {0, 80, 0}));
}

TEST(Doors, SlideTheirOwnWidthLessTheLipWithTheirTeamAndReturn) {
    const std::string slab = box_brush({-4, -32, 0}, {4, 32, 96});
    Staged staged{
        {.entities = map_entity("func_door",
                                "name=a; angle=90; wait=1; speed=100; team=t; locked=1", slab) +
                     map_entity("func_door", "name=b; movedir=-1; wait=-1; team=t", slab)}};
    staged.run(R"(sys.print($a.isLocked()); sys.trigger($a); sys.print($a.isOpen());)").at(1s);
    EXPECT_EQ(staged.printed, "11");
    EXPECT_TRUE(near(staged["a"].origin(), {0, 56, 0}));
    EXPECT_TRUE(near(staged["a"].angles(), {0, 0, 0}));
    EXPECT_TRUE(near(staged.at(3s)["a"].origin(), {0, 0, 0}));
    EXPECT_TRUE(near(staged["b"].origin(), {0, 0, 88}));
}

TEST(Doors, OneThatIsSpawnedLaterJoinsItsTeamAndATeamHasALimit) {
    Staged staged{{.entities = map_entity("func_door", "name=a; team=t; toggle=1") +
                               map_entity("func_door", "name=other; team=u")}};
    staged.run("$a.close();");
    for (int i = 1; i <= 256; ++i) {
        must(staged.level.spawn("func_door", {{"name", fmt::format("d{}", i)}, {"team", "t"}}));
    }
    staged.run("$a.open(); sys.print($d255.isOpen() + \" \" + $d256.isOpen() + $other.isOpen());");
    EXPECT_EQ(staged.at(16ms).printed, "1 00");
    EXPECT_THAT(staged.warnings(), ElementsAre("team-limit"));
}

/// When the trigger "t" calls its script, if it is triggered every 160 ms for a second.
std::string firings(std::string_view classname, const std::string& keys, int times = 6) {
    Staged staged{
        {.entities = map_entity(classname, "name=t; call=note;" + keys),
         .script = fmt::format(
             "float i; for (i = 0; i < {}; i++) {{ sys.trigger($t); sys.wait(0.16); }}", times),
         .functions = R"(void note() { sys.print(int((sys.getTime() / 0.16)) + " "); })"}};
    return staged.at(1100ms).printed;
}

TEST(Triggers, WaitDelayOnceCountAndTimer) {
    EXPECT_EQ(firings("trigger_relay", ""), "0 1 2 3 4 5 ");
    EXPECT_EQ(firings("trigger_multiple", "wait=0.3"), "0 2 4 ");
    EXPECT_EQ(firings("trigger_once", "delay=0.48"), "3 ");
    EXPECT_EQ(firings("trigger_once", "triggerFirst=1"), "1 ");
    EXPECT_EQ(firings("trigger_count", "count=2; repeat=1"), "1 3 5 ");
    EXPECT_EQ(firings("trigger_count", "count=3"), "2 ");
    EXPECT_EQ(firings("trigger_timer", "wait=0.32", 1), "0 2 4 6 ");
}

TEST(Triggers, ThePlayerTouchesThemAndTheyAreNeitherSeenNorSolid) {
    const std::string volume = box_brush({-8, -8, 0}, {8, 8, 8});
    Staged staged{{.entities = map_entity("info_player_start", "origin=100 0 0") +
                               map_entity("trigger_once", "target=s", volume) +
                               map_entity("func_static", "name=s; hide=1") +
                               map_entity("unit", "")}};
    EXPECT_TRUE(staged.at(100ms)["s"].hidden()) << "others touch it only with anyTouch";
    EXPECT_FALSE(staged.stage.floor_height({0, 0, 50}));
    EXPECT_FALSE(staged.run("$player1.setOrigin('20 0 0');").at(200ms)["s"].hidden());
}

TEST(Targets, RemoveShowSetKeysAndSetModels) {
    Staged staged{
        {.entities =
             map_entity("trigger_relay", "name=go; target=r; target1=s; target2=k; target3=m") +
             map_entity("func_remove", "name=r; target=a") +
             map_entity("target_show", "name=s; target=b") +
             R"({ "classname" "target_setkeyval" "name" "k" "target" "b" "keyval" "x;7" })" +
             map_entity("target_setmodel", "name=m; target=b; newmodel=unit.mdl") +
             map_entity("thing", "name=a") + map_entity("thing", "name=b; hide=1")}};
    staged.run("sys.trigger($go);");
    EXPECT_THAT(staged.names(), ElementsAre("world", "go", "k", "m", "b"));
    EXPECT_FALSE(staged["b"].hidden());
    EXPECT_EQ(staged["b"].args().text("x"), "7");
    EXPECT_EQ(staged["b"].sequence(), "Stand");
}

TEST(Lights, SwitchFadeAndChangeTheirReach) {
    Staged staged{{.entities = map_entity(
                       "light", "name=l; origin=1 2 3; _color=1 0.5 0; light_radius=10 20 30")}};
    const auto lamps = [&] {
        std::vector<Light> lights = frame_of(staged.stage).views[0].lights;
        lights.erase(lights.begin()); // The sun.
        return lights;
    };
    EXPECT_TRUE(near(column(lamps().at(0).volume.value().transform, 1), Vec3{0, 20, 0}));
    EXPECT_TRUE(near(column(lamps().at(0).volume.value().transform, 3), Vec3{1, 2, 3}));
    staged.run("$l.fadeOutLight(0.64); $l.setRadius(40);").at(320ms);
    EXPECT_TRUE(near(lamps().at(0).color, {0.5F, 0.25F, 0}));
    EXPECT_TRUE(near(column(lamps().at(0).volume.value().transform, 1), Vec3{0, 40, 0}));
    staged.at(1s);
    EXPECT_TRUE(
        std::ranges::all_of(lamps(), [](const auto& lamp) { return lamp.color == Vec3{}; }));
    staged.run("sys.trigger($l);");
    EXPECT_TRUE(near(lamps().at(0).color, {1, 0.5F, 0}));
}

TEST(Speakers, LoopUntilTheyAreSwitchedOff) {
    Staged staged{{.entities = map_entity(
                       "speaker", "name=s; s_shader=cry.wav; s_looping=1; s_global=1; s_volume=-6"),
                   .script = "sys.wait(0.48); sys.trigger($s);"}};
    EXPECT_NEAR(staged.level.loops().at(0).volume, 0.5, 0.01);
    Mixer mixer = must(Mixer::create());
    for (const SoundCue& cue : staged.at(1s).stage.sounds()) {
        mixer.play(cue);
    }
    std::vector<float> stereo;
    mixer.mix_until(1s, stereo);
    const auto loudest = [&](double from) {
        return std::ranges::max(std::span{stereo}.subspan(
            static_cast<std::size_t>(from * 2 * Mixer::sample_rate), 2000));
    };
    EXPECT_GT(loudest(0.43), 0.1);
    EXPECT_LT(loudest(0.7), 0.01);
    EXPECT_THAT(staged.level.loops(), IsEmpty());
}

TEST(Speakers, WithAWaitPlayAgainAndAgain) {
    Staged staged{{.entities = map_entity("speaker", "s_shader=cry.wav; wait=0.32")}};
    EXPECT_EQ(staged.at(1s).stage.sounds().size(), 4);
}

TEST(Cameras, ScriptSwitchesBetweenThePlayerAndACameraThatTracksItsTarget) {
    Staged staged{
        {.entities = map_entity("info_player_start", "origin=1 2 3; angle=90") +
                     map_entity("func_cameraview", "name=c; origin=0 0 50; target=t; fov=60") +
                     map_entity("target_null", "name=t; origin=9 9 9")}};
    EXPECT_TRUE(near(staged.level.camera()->eye, {1, 2, 71}));
    EXPECT_NEAR(staged.level.camera()->fov_degrees, 73.74, 0.01);
    staged.run("sys.setCamera($c); $t.setOrigin('5 5 5');");
    EXPECT_TRUE(near(staged.level.camera()->target, {5, 5, 5}));
    EXPECT_TRUE(near(must(staged.level.camera("0")).eye, {0, 0, 50}));
    EXPECT_TRUE(near(staged.run("sys.firstPerson();").level.camera()->eye, {1, 2, 71}));
}

TEST(Cameras, FadeVeilsThePicture) {
    Staged staged{{}};
    staged.run("sys.fadeIn('1 0 0', 1);").at(250ms);
    EXPECT_TRUE(near(staged.level.veil(), Color{1, 0, 0, 0.75F}));
    FrameOptions options = front_view();
    options.veil = staged.level.veil();
    EXPECT_EQ(frame_of(staged.stage, options).views[0].sprites.at(0).color, options.veil);
}

TEST(Projectiles, FallAndLeaveTheirImpactUprightWhereTheyHit) {
    Staged staged{
        {.entities = map_entity("bolt", "name=p; origin=0 0 100"),
         .defs = def("bolt",
                     "spawnclass=idProjectile; velocity=200 0 0; gravity=100; def_result=crater") +
                 def("crater", "spawnclass=idEntity; name=c"),
         .brushes = box_brush({200, -50, -50}, {210, 50, 200})}};
    staged.run("sys.trigger($p);").at(990ms);
    EXPECT_EQ(staged.level.find("c"), nullptr);
    EXPECT_TRUE(near(staged.at(1010ms)["c"].world_origin(), {200, 0, 50}, 0.05F));
    EXPECT_TRUE(near(column(staged["c"].world_transform(), 2), Vec3{-1, 0, 0}));
    EXPECT_THAT(staged.at(3s).names(), ElementsAre("world", "c"));
}

TEST(Animated, PlaysItsAnimsInTurnThenTriggersAndGoes) {
    Staged staged{
        {.entities =
             map_entity("func_animate",
                        "name=a; model=unit.mdl; start_anim=walk; num_anims=2; anim1=attack;"
                        "anim2=death; auto_advance=1; wait=0.16; remove=1; target=s") +
             map_entity("func_static", "name=s; hide=1")}};
    EXPECT_EQ(staged.at(100ms)["a"].sequence(), "Walk");
    EXPECT_EQ(staged.at(630ms)["a"].sequence(), "Attack");
    EXPECT_EQ(staged.at(950ms)["a"].sequence(), "Death");
    EXPECT_TRUE(staged["s"].hidden());
    EXPECT_FALSE(staged.at(970ms)["s"].hidden());
    EXPECT_EQ(staged.level.find("a"), nullptr);
}

TEST(Animated, FigureDropsToTheFloorAndGibsIntoItsItems) {
    Staged staged{
        {.entities = map_entity(
             "func_animate", "name=a; origin=0 0 90; dropToFloor=1; gib=1; def_dropGibItem=bone"),
         .defs = def("bone", "spawnclass=idEntity; name=b"),
         .brushes = box_brush({-50, -50, 0}, {50, 50, 10})}};
    staged.run(R"($a.gib("");)");
    EXPECT_THAT(staged.names(), ElementsAre("world", "b"));
    EXPECT_TRUE(near(staged["b"].origin(), {0, 0, 10}));
}

TEST(Events, OfOneStepCoverAllItsTicks) {
    Staged staged{{.entities = map_entity("func_static", "model=loud.mdl"),
                   .files = {{"loud.mdl", model(event("SNDxCRY", "100, 700"))}}}};
    const std::span<const Event> events = staged.at(1200ms).stage.events();
    ASSERT_EQ(events.size(), 3);
    EXPECT_EQ(events[2].time, 1100ms);
}

} // namespace
} // namespace diorama::test
