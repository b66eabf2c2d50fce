// Each rule of difficulty.
#include "staged.hpp"

namespace diorama::test {
namespace {

std::string rule(int index, std::string_view def_name, std::string_view key,
                 std::string_view argument) {
    return fmt::format("diff_1_class_{0}={1}; diff_1_change_{0}={2}; diff_1_arg_{0}={3};", index,
                       def_name, key, argument);
}

/// The final value of a key of a "guard", which is a "person" with 100 health, at difficulty 1.
std::string final_value(const std::string& own, const std::string& defaults = {},
                        const std::string& settings = {}, std::string_view key = "health") {
    const Staged staged{{.entities = map_entity("guard", "name=g;" + own) +
                                     map_entity("atdm:difficulty_settings", settings),
                         .defs = def("guard", "inherit=person; inherit2=armed") +
                                 def("person", "spawnclass=idEntity; health=100; eye=8 9 10") +
                                 def("armed", "") +
                                 def("atdm:difficulty_settings_default", defaults)},
                        {.difficulty = 1}};
    return std::string{staged["g"].args().text(key, "absent")};
}

TEST(Difficulty, ArgumentDecidesTheOperation) {
    for (const auto& [argument, result] : {std::pair{"_IGNORE", "100"},
                                           {"-8 0 4", "-8 0 4"},
                                           {"+20", "120"},
                                           {"*1.5", "150"},
                                           {"-30", "70"},
                                           {"7", "7"},
                                           {"tough", "tough"},
                                           {"*0.001234567", "0.123457"},
                                           {"*0", "0"},
                                           {"", ""}}) {
        EXPECT_EQ(final_value(rule(0, "", "health", argument)), result) << argument;
    }
}

TEST(Difficulty, AbsentKeyCountsAsZeroAndAVectorAsItsFirstNumber) {
    EXPECT_EQ(final_value(rule(0, "", "armour", "+3"), "", "", "armour"), "3");
    EXPECT_EQ(final_value(rule(0, "", "eye", "*2"), "", "", "eye"), "16");
    EXPECT_EQ(final_value("diff_1_change_0=health"), "");
}

TEST(Difficulty, RulesRunInTheOrderWrittenAndOnlyForTheirLevel) {
    EXPECT_EQ(final_value(rule(9, "", "health", "*2") + rule(2, "", "health", "+1")), "201");
    EXPECT_EQ(final_value("diff_2_change_0=health; diff_2_arg_0=1"), "100");
    EXPECT_EQ(final_value(rule(0, "", "", "5")), "100");
}

TEST(Difficulty, ClassRulesStackFromTheRootDown) {
    EXPECT_EQ(
        final_value("", rule(0, "guard", "health", "*2") + rule(1, "person", "health", "+20")),
        "240");
    EXPECT_EQ(
        final_value("", rule(0, "guard", "health", "_IGNORE") + rule(1, "person", "health", "+20")),
        "120");
}

TEST(Difficulty, EntitysOwnRuleMasksClassRulesForItsKeyInItsCase) {
    const std::string defaults = rule(0, "person", "health", "+20");
    EXPECT_EQ(final_value(rule(0, "", "health", "_IGNORE"), defaults), "100");
    EXPECT_EQ(final_value(rule(0, "", "health", "*2"), defaults), "200");
    EXPECT_EQ(final_value(rule(0, "", "Health", "*2"), defaults), "220");
}

TEST(Difficulty, MapsSettingsReplaceTheDefaultOfTheSameClassAndKey) {
    const std::string defaults = rule(0, "person", "health", "+20");
    EXPECT_EQ(final_value("", defaults, rule(0, "person", "health", "+1")), "101");
    EXPECT_EQ(final_value("", defaults, rule(0, "person", "health", "_IGNORE")), "100");
    EXPECT_EQ(final_value("", defaults, rule(0, "guard", "health", "+1")), "121");
}

TEST(Difficulty, ChainMissesSecondParentsAndOtherCases) {
    EXPECT_EQ(final_value("", rule(0, "armed", "health", "1") + rule(1, "Person", "health", "2")),
              "100");
}

TEST(Difficulty, AppliesBeforeTheClassAndTheNameAreRead) {
    const Staged staged{
        {.entities = map_entity("thing", "name=a;" + rule(0, "", "spawnclass", "idLight") +
                                             rule(1, "", "name", "b"))},
        {.difficulty = 1}};
    EXPECT_EQ(staged["b"].class_name(), "idLight");
    const Arg& spawnclass = *staged["b"].args().find("spawnclass");
    EXPECT_THAT(spawnclass.origin, HasSubstr("rule diff_1_change_0 at maps/m.map:"));
    EXPECT_EQ(spawnclass.hidden->value, "idEntity");
}

TEST(Difficulty, ReachesScriptedAndAttachedSpawnsWhichAreNeverInhibited) {
    Staged staged{
        {.defs = def("holder", "spawnclass=idEntity; name=h; def_attach=held; diff_1_nospawn=1") +
                 def("held", "spawnclass=idEntity; name=c; diff_1_nospawn=1") +
                 def("atdm:difficulty_settings_default",
                     rule(0, "holder", "k", "1") + rule(1, "held", "k", "2"))},
        {.difficulty = 1}};
    staged.run(
        R"(sys.spawn("holder"); sys.print($h.getKey("k") + $c.getKey("k") + sys.getDifficultyLevel());)");
    EXPECT_EQ(staged.at(0ms).printed, "121");
}

TEST(Difficulty, CvarRulesAddUpWithoutReplacing) {
    Staged staged{
        {.entities = map_entity("atdm:difficulty_settings", "diff_0_cvar_0=dark; diff_0_arg_0=*3"),
         .script = R"(sys.print(sys.getcvar("dark"));)",
         .defs = def("atdm:difficulty_settings_default", "diff_0_cvar_0=dark; diff_0_arg_0=2")}};
    EXPECT_EQ(staged.at(16ms).printed, "6");
}

TEST(Difficulty, RuleThatEndsInNoNumberWarns) {
    Staged staged{{.entities = map_entity("thing", "diff_0_change_x=health")}};
    EXPECT_THAT(staged.warnings(), ElementsAre("difficulty-rule"));
}

TEST(Difficulty, OptionBeatsTheWorldAndABadValueIsNamed) {
    EXPECT_EQ(Staged({.world_keys = "difficulty=2"}).level.difficulty(), 2);
    EXPECT_EQ(Staged({.world_keys = "difficulty=2"}, {.difficulty = 1}).level.difficulty(), 1);
    Staged bad{{.world_keys = "difficulty=7"}, {}, false};
    const Diagnostic error = failure(bad.level.load_map(map_path));
    EXPECT_EQ(error.message, "the difficulty is 7, and must be from 0 to 2");
    EXPECT_EQ(error.line, 4);
}

TEST(Difficulty, OwnKeysInhibitAndTheDarkModIgnoresDooms) {
    Sources sources{.entities = map_entity("thing", "name=a; diff_0_nospawn=1") +
                                map_entity("thing", "name=b; not_easy=1") +
                                map_entity("thing", "name=c; not_hard=1") +
                                map_entity("shy", "name=d"),
                    .defs = def("shy", "spawnclass=idEntity; diff_0_nospawn=1")};
    EXPECT_THAT(Staged(sources).names(), ElementsAre("world", "c", "d"));
    EXPECT_THAT(Staged(sources, {.difficulty = 2}).names(), ElementsAre("world", "a", "b", "d"));
    sources.defs += def("atdm:difficulty_settings_default", "");
    EXPECT_THAT(Staged(sources).names(), ElementsAre("world", "b", "c", "d"));
}

TEST(Difficulty, RandomRemoveIsTheChanceToStay) {
    Sources sources;
    for (int i = 0; i < 400; ++i) {
        sources.entities += map_entity("thing", "random_remove=0.25");
    }
    EXPECT_NEAR(static_cast<double>(Staged(sources).names().size()), 101, 30);
}

TEST(Difficulty, GroupIsNoEntityAndStillSolid) {
    const Staged staged{{.entities = map_entity("func_group", "name=g; origin=0 0 10",
                                                box_brush({-8, -8, 0}, {8, 8, 4}))}};
    EXPECT_THAT(staged.names(), ElementsAre("world"));
    EXPECT_NEAR(staged.stage.floor_height({0, 0, 50}).value_or(0), 14, 0.01);
}

} // namespace
} // namespace diorama::test
