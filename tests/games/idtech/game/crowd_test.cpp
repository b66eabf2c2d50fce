// Many entities: the broad phase follows every change, and what scripts add is bounded.
#include "staged.hpp"

namespace diorama::test {
namespace {

/// Shows "s" when an actor touches it.
Sources with_trigger(const std::string& entities) {
    return {.entities =
                entities +
                map_entity("trigger_multiple", "anyTouch=1; wait=99; origin=500 0 0; target=s",
                           box_brush({-8, -8, 0}, {8, 8, 8})) +
                map_entity("func_static", "name=s; hide=1")};
}

TEST(Crowd, TriggerFeelsAnActorHoweverItCameThere) {
    for (const char* change : {"$u.setOrigin('500 0 0');", "$lift.setOrigin('500 0 0');",
                               R"($u.setKey("size", "1000 9 9");)"}) {
        Staged staged{with_trigger(map_entity("unit", "name=u; bind=lift") +
                                   map_entity("thing", "name=lift"))};
        EXPECT_TRUE(staged.at(100ms)["s"].hidden());
        EXPECT_FALSE(staged.run(change).at(116ms)["s"].hidden()) << change;
    }
}

TEST(Crowd, TriggerForgetsAnActorThatIsRemoved) {
    Staged staged{with_trigger(map_entity("unit", "name=u"))};
    staged.at(100ms).run("$u.setOrigin('500 0 0'); $u.remove();");
    EXPECT_TRUE(staged.at(200ms)["s"].hidden());
}

TEST(Crowd, SolidIsMetWhereItIsNow) {
    Staged staged{
        {.entities = map_entity("func_mover", "name=m", box_brush({-8, -8, 0}, {8, 8, 8}))}};
    const auto floor_at = [&](float x) { return staged.stage.floor_height({x, 0, 99}); };
    // The last bits of a distance along a ray depend on the processor.
    const auto on_top = testing::Optional(testing::FloatNear(8, 1e-3F));
    EXPECT_THAT(floor_at(0), on_top);
    staged.run("$m.time(0.016); $m.moveToPos('1000 0 0');").at(24ms);
    EXPECT_EQ(floor_at(0), std::nullopt);
    EXPECT_THAT(floor_at(500), on_top);
    staged.at(100ms)["m"].set_solid(false);
    EXPECT_EQ(floor_at(1000), std::nullopt);
    staged["m"].set_solid(true);
    EXPECT_THAT(floor_at(1000), on_top);
}

/// Its particles would take 85 MiB, but none is born before a test ends.
Sources with_fountains(const std::string& script) {
    std::string emitters;
    for (int i = 0; i < 20; ++i) {
        emitters += fmt::format(
            R"(ParticleEmitter2 "e" {{ ObjectId {}, Head, LifeSpan 1, TextureID 0,
               EmissionRate 2 {{ DontInterp, 0: 0, 900: 16000, }} }})",
            i);
    }
    return {
        .script = script,
        .defs = def("fountain", "spawnclass=idEntity; model=fountain.mdl"),
        .files = {{"fountain.mdl",
                   model(R"(Sequences 1 { Anim "Stand" { Interval { 0, 1000 }, } })" + emitters)}}};
}

TEST(Crowd, ScriptThatAddsWithoutEndIsStopped) {
    for (const std::string adding :
         {R"(sys.spawn("fountain");)", R"(sys.spawn("thing").setModel("fountain.mdl");)"}) {
        Staged staged{with_fountains("while (1) {" + adding + "}")};
        EXPECT_NEAR(staged.at(32ms).names().size(), 11, 2) << adding;
        EXPECT_THAT(staged.warnings(),
                    testing::IsSupersetOf({"over-limit", "script-out-of-memory"}));
        EXPECT_FALSE(staged.level.scripts_running());
    }
}

TEST(Crowd, FullLevelTakesNoNewKeysOrNamesUntilSomethingGoes) {
    Staged staged{
        with_fountains(R"(sys.spawn("fountain").setName("first"); $first.setKey("old", "1");
                                    while (1) { sys.spawn("fountain"); })")};
    staged.at(32ms).run(
        R"($first.setKey("old", "2"); $first.setKey("new", "2"); sys.print("on");)");
    staged.run(R"($first.startSoundShader("other", 0); sys.print("on");)");
    EXPECT_EQ(staged["first"].args().text("old"), "2");
    EXPECT_EQ(staged["first"].args().find("new"), nullptr);
    EXPECT_EQ(staged.run("$first.remove();").at(48ms).printed, "");
    EXPECT_TRUE(staged.level.spawn("fountain"));
}

TEST(Crowd, TheMapsOwnEntitiesAreNotCounted) {
    Sources sources = with_fountains(R"(sys.spawn("fountain");)");
    for (int i = 0; i < 20; ++i) {
        sources.entities += map_entity("fountain", "");
    }
    Staged staged{sources};
    EXPECT_EQ(staged.at(32ms).names().size(), 22U);
}

TEST(Crowd, TimersGoWithTheirEntity) {
    const auto size_of_save = [](const std::string& launch) {
        Staged staged{{.defs = def("bolt", "spawnclass=idProjectile; name=b")}};
        staged.at(32ms).run(R"(sys.spawn("bolt");)" + launch + "$b.remove();");
        return staged.at(64ms).level.save().size();
    };
    EXPECT_EQ(size_of_save("sys.trigger($b);"), size_of_save(""));
}

} // namespace
} // namespace diorama::test
