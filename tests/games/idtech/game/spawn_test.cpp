// From a def to an entity, and the classes that a host adds.
#include "staged.hpp"

namespace diorama::test {
namespace {

TEST(Spawning, ScriptSpawnsAGuardThroughSixSpawnsInOrder) {
    std::vector<std::string> calls;
    LevelOptions options;
    options.on_spawn = [&](std::string_view level, const Entity& entity) {
        calls.push_back(std::string{level} + (entity.name().empty() ? "" : " named"));
    };
    Staged staged{
        {.script = R"(entity guard = sys.spawn("atdm:ai_merc_elite"); sys.print(guard.getName());)",
         .defs = def("atdm:ai_merc_elite", "inherit=atdm:ai_base; health=150") +
                 def("atdm:ai_base", "spawnclass=idAI; health=100; editor_usage=x")},
        options};
    calls.clear();
    staged.at(16ms);
    EXPECT_THAT(calls, ElementsAre("idEntity", "idAnimatedEntity named", "idAFEntity_Base named",
                                   "idAFEntity_Gibbable named", "idActor named", "idAI named"));
    EXPECT_EQ(staged.printed, "idAI_atdm:ai_merc_elite_1");
    const Entity& guard = staged[staged.printed];
    EXPECT_EQ(guard.world_origin(), Vec3{});
    EXPECT_EQ(guard.args().text("health"), "150");
    EXPECT_EQ(guard.args().find("editor_usage"), nullptr);
}

std::string calls_made;

struct Lamp : Entity {
    void spawn() {
        calls_made += "lamp ";
        oil = args().number("oil", 5);
    }
    void save(FieldWriter& out) const { out("oil", oil); }
    void restore(const FieldReader& in) {
        calls_made += fmt::format("lamp restored from {} ", in.version());
        in("oil", oil);
    }
    float burn(float amount) { return oil -= amount; }
    float oil = 0;
};

struct PlainLamp : Lamp {};

struct Beacon : PlainLamp {
    void spawn() { calls_made += fmt::format("beacon with {} ", oil); }
    void save(FieldWriter& out) const { out("oil", std::string{"its own"}); }
    void restore(const FieldReader& in) {
        in("oil", note);
        calls_made += "beacon restored ";
    }
    std::string note;
};

LevelOptions with_lamps(std::uint32_t version = 1) {
    calls_made.clear();
    LevelOptions options;
    options.classes.add<Lamp>("myLamp", version).on("burn", &Lamp::burn);
    options.classes.add<PlainLamp, Lamp>("myPlainLamp");
    options.classes.add<Beacon, PlainLamp>("myBeacon");
    return options;
}

Sources beacon_sources() {
    return {.entities = map_entity("beacon", "name=b; oil=9"),
            .defs = def("beacon", "spawnclass=myBeacon")};
}

TEST(HostClasses, LevelWithoutASpawnIsSkippedAndNoneRunsTwice) {
    const Staged staged{beacon_sources(), with_lamps()};
    EXPECT_EQ(calls_made, "lamp beacon with 9 ");
    EXPECT_NE(staged.level.find<Lamp>("b"), nullptr);
    EXPECT_EQ(staged.level.find<Lamp>("world"), nullptr);
}

TEST(HostClasses, ScriptsReachTheirEventsAndOthersAnswerZero) {
    Staged staged{beacon_sources(), with_lamps()};
    staged.run(R"(sys.print($b.burn(2) + " " + $world.burn(2));)").at(0ms);
    EXPECT_EQ(staged.printed, "7 0");
}

TEST(HostClasses, RestoreRunsRootToLeafWithEachClassesOwnFieldsAndVersion) {
    const std::vector<std::uint8_t> saved = Staged{beacon_sources(), with_lamps(2)}.level.save();
    Staged later{beacon_sources(), with_lamps(3), false};
    must(later.level.restore(saved, "s"));
    EXPECT_EQ(calls_made, "lamp restored from 2 beacon restored ");
    EXPECT_EQ(later.level.find<Beacon>("b")->oil, 9);
    EXPECT_EQ(later.level.find<Beacon>("b")->note, "its own");

    Staged earlier{beacon_sources(), with_lamps(1), false};
    EXPECT_EQ(failure(earlier.level.restore(saved, "s")).code, "save-newer");
    Staged without{beacon_sources(), {}, false};
    EXPECT_THAT(failure(without.level.restore(saved, "s")).message, HasSubstr("myBeacon"));
}

TEST(HostClasses, ClassWhoseParentWasNotAddedIsReported) {
    LevelOptions options;
    options.classes.add<Beacon, PlainLamp>("myBeacon");
    Staged staged{beacon_sources(), options};
    EXPECT_THAT(staged.warnings(), ElementsAre("class-without-parent", "class-unknown"));
}

TEST(Spawning, RemovedEntityReadsAsNullAndOnlyItsSlotIsUsedAgain) {
    Staged staged{{}};
    const EntityId first = must(staged.level.spawn("thing"));
    must(staged.level.spawn("thing"));
    staged.level.find(first)->remove();
    const EntityId third = must(staged.level.spawn("THING", {{"origin", "1 2 3"}}));
    EXPECT_EQ(staged.level.find(first), nullptr);
    EXPECT_EQ(staged.level.find(third)->origin(), (Vec3{1, 2, 3}));
    EXPECT_THAT(staged.names(), ElementsAre("world", "idEntity_thing_2", "idEntity_THING_1"));
}

TEST(Spawning, UnknownOrDataOnlyDefFailsByName) {
    Staged staged{{.defs = def("damage", "amount=3")}};
    EXPECT_THAT(failure(staged.level.spawn("ghost")).message, HasSubstr("\"ghost\""));
    EXPECT_EQ(failure(staged.level.spawn("damage")).code, "def-not-spawnable");
    staged.run(R"(if (!sys.spawn("ghost")) sys.print("null");)").at(0ms);
    EXPECT_EQ(staged.printed, "null");
    EXPECT_THAT(staged.names(), ElementsAre("world"));
}

TEST(Spawning, SpawnfuncStartsAThreadAndNoEntity) {
    Staged staged{{.defs = def("cue", "spawnfunc=greet"),
                   .functions = R"(void greet() { sys.print("hi"); })"}};
    EXPECT_EQ(must(staged.level.spawn("cue")), EntityId::none);
    EXPECT_EQ(staged.at(16ms).printed, "hi");
}

TEST(Spawning, PlaceholdersKeepLinksAndGetOneSummaryEach) {
    const Sources sources{
        .entities = map_entity("odd", "name=a; target=b") + map_entity("odd", "name=b") +
                    map_entity("ghost", "name=c") + map_entity("cased", "name=d"),
        .defs = def("odd", "spawnclass=idOdd") + def("cased", "spawnclass=idlight")};
    Staged staged{sources};
    const std::vector<Diagnostic> warnings = staged.stage.take_warnings();
    ASSERT_THAT(codes(warnings), ElementsAre("def-missing", "class-unknown", "class-unknown"));
    EXPECT_THAT(warnings[1].message,
                HasSubstr("\"idOdd\"; placeholders stand in for 2 entities (a, b)"));
    EXPECT_TRUE(staged["a"].is_placeholder());
    EXPECT_THAT(staged["a"].targets(), ElementsAre(&staged["b"]));

    Staged strict{sources, {.strict = true}, false};
    EXPECT_EQ(failure(strict.level.load_map(map_path)).code, "strict");
    EXPECT_THAT(strict.names(), IsEmpty());
}

TEST(Spawning, SecondOfANameIsRenamedAndEveryClashListed) {
    const Sources sources{.entities =
                              map_entity("thing", "name=a") + map_entity("thing", "name=a") +
                              map_entity("thing", "name=a_2") + map_entity("thing", "name=NULL") +
                              map_entity("thing", "name=A")};
    Staged staged{sources};
    EXPECT_THAT(staged.names(), ElementsAre("world", "a", "a_2_2", "a_2", "NULL_4", "A"));
    const Diagnostic clash = staged.stage.take_warnings().at(0);
    EXPECT_EQ(clash.line, 11);
    EXPECT_THAT(clash.message, HasSubstr("maps/m.map:7"));

    Staged strict{sources, {.strict = true}, false};
    EXPECT_FALSE(strict.level.load_map(map_path));
    EXPECT_THAT(strict.warnings(), ElementsAre("name-taken", "name-taken"));
}

TEST(Spawning, DefWhoseStockParentIsNotMountedGetsItsClass) {
    const Staged staged{
        {.entities = map_entity("torch", "name=t"), .defs = def("torch", "inherit=light")}};
    EXPECT_EQ(staged["t"].class_name(), "idLight");
}

TEST(Spawning, RotationWinsOverAngleAndAnglesIsNotRead) {
    const Staged staged{{.entities = map_entity("thing", "name=a; angle=90") +
                                     map_entity("thing", "name=b; angle=90; rotation=2") +
                                     map_entity("thing", "name=c; angles=0 90 0")}};
    EXPECT_TRUE(near(column(staged["a"].world_transform(), 0), Vec3{0, 1, 0}));
    EXPECT_TRUE(near(column(staged["b"].world_transform(), 0), Vec3{2, 0, 0}));
    EXPECT_TRUE(near(column(staged["c"].world_transform(), 0), Vec3{1, 0, 0}));
}

TEST(Spawning, MainRunsOnTheFirstTickThenTheWorldsCallsThenObjects) {
    Staged staged{{.entities = map_entity("thing", "name=a; scriptobject=greeter"),
                   .script = R"(sys.print("main " + $a.getName() + " ");)",
                   .functions = R"(void second() { sys.print("call "); }
                       object greeter { void init(); };
                       void greeter::init() { sys.print("init " + getName()); })",
                   .world_keys = "call=second"}};
    EXPECT_EQ(staged.at(15ms).printed, "");
    EXPECT_EQ(staged.at(16ms).printed, "main a call init a");
}

TEST(Spawning, ScriptErrorStopsAStrictLoadWithItsPlace) {
    Staged staged{{.script = "  float x = ;"}, {.strict = true}, false};
    const Diagnostic error = failure(staged.level.load_map(map_path));
    EXPECT_THAT(error.file, HasSubstr("m.script"));
    EXPECT_EQ(error.line, 3);
    EXPECT_EQ(error.column, 13);
}

TEST(Spawning, LevelTakesItsInstancesAwayWithIt) {
    Staged staged{{.entities = map_entity("unit", "") + map_entity("light", "")}, {}, false};
    {
        Level other{staged.stage};
        must(other.load_map(map_path));
        EXPECT_EQ(staged.stage.census().instances, 2);
    }
    EXPECT_EQ(staged.stage.census().instances, 0);
}

} // namespace
} // namespace diorama::test
