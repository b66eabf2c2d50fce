#include "games/idtech/script/fake_level.hpp"

namespace diorama::idtech::script {
namespace {

TEST(Events, SpawnUsesAndClearsTheThreadsOwnArguments) {
    Scripted level{R"(void other() { sys.setSpawnArg("size", 1); })"};
    EXPECT_EQ(level.execute(R"(sys.setSpawnArg("size", 3); sys.setSpawnArg("at", '1 2 3');
        thread other();
        sys.print(sys.SpawnVector("at", '0 0 0') * sys.SpawnFloat("size", 0));
        entity first = sys.spawn("thing");
        sys.print("|" + sys.spawn("thing").getKey("size") + sys.SpawnString("size", "none"));
        sys.copySpawnArgs(first);
        sys.print("|" + sys.spawn("thing").getKey("at") + "|" + !sys.spawn("unknown"));)"),
              "3 6 9|none|1 2 3|1");
    EXPECT_EQ(level.args_of(EntityId{1})->find("size")->origin, "<statements>:1");
}

TEST(Events, ANameFollowsItsEntity) {
    Scripted level{"entity kept;"};
    EXPECT_EQ(level.value("!$door"), "1");
    const EntityId door = level.add("door");
    EXPECT_EQ(level.value("(kept = $door) == sys.getEntity(\"door\") && kept"), "1");
    level.remove(door);
    EXPECT_EQ(level.value("kept == $null_entity && !kept"), "1");
}

TEST(Events, NullTakesAnyEventButEndsTheThreadAsAnArgument) {
    Scripted level;
    level.add("door");
    EXPECT_EQ(level.execute(R"($door.activate($nobody); $nobody.remove();
        sys.print($nobody.getOrigin() + $door.getOrigin() + $nobody.getKey("name"));
        sys.trigger($nobody); sys.print("on");)"),
              "0 0 0");
    ASSERT_THAT(codes(level.reports), ElementsAre("script-null-entity"));
    EXPECT_EQ(level.reports[0].severity, Severity::warning);
}

TEST(Events, ThoseWithNoMeaningHereYieldZeroAndTheThreadGoesOn) {
    Scripted level{"scriptEvent float fly(float height);"};
    level.add("door");
    EXPECT_EQ(level.execute(R"(sys.music("a"); sys.print(sys.fly(1)); $door.setGui(1, "a.gui");
                               sys.print(sys.getTraceJoint() + "b");)"),
              "0b");
    EXPECT_THAT(level.reports, IsEmpty());
}

TEST(Events, PersistentArgumentsAreApartFromCvars) {
    EXPECT_EQ(Scripted{}.execute(R"(sys.setPersistantArg("k", '1 2 3'); sys.setcvar("k", 9);
        sys.print(sys.getPersistantVector("k") + "|" + sys.getPersistantFloat("k"));
        sys.clearPersistantArgs();
        sys.print("|" + sys.getPersistantString("k") + sys.getcvar("k"));)"),
              "1 2 3|1|9");
}

TEST(Events, ADeclarationMayDifferInACompatibleWay) {
    Scripted level{R"(scriptEvent boolean strLength(string text);
        scriptEvent float println(float number, float extra); scriptEvent string strLeft(string s);)"};
    EXPECT_EQ(level.execute(R"(sys.print(sys.println(2, 3) + sys.strLeft("abc"));
                               sys.print(sys.strLength("abc"));)"),
              "2\n0true");
}

TEST(Events, ErrorsStopTheirThreadAndWarningsDoNot) {
    Scripted level;
    EXPECT_EQ(level.execute(R"(sys.warning("w"); sys.assert(1); sys.print(1); sys.error("e");
                               sys.print(2);)"),
              "1");
    EXPECT_EQ(level.execute("sys.assert(0); sys.print(3);"), "");
    EXPECT_THAT(codes(level.reports),
                ElementsAre("script-warning", "script-error", "script-error"));
}

TEST(Events, MathsAndStrings) {
    const Texts cases{
        {"sys.sin(30) + sys.cos(90) + sys.sin(180)", "0.500000"},
        {"sys.asin(1) + sys.acos(-2)", "270"},
        {"sys.sqrt(16) + sys.pow(2, 3) + sys.log(1)", "12"},
        {"sys.floor(-1.5) * sys.ceil(2.5) + sys.max(1, 2)", "-4"},
        {"sys.getFrameTime() * sys.getTicsPerSecond()", "1"},
        {"sys.vecLength('3 4 0') + sys.DotProduct('1 2 3', '1 1 1')", "11"},
        {"sys.vecNormalize('0 3 4') + sys.vecNormalize('0 0 0')", "0 0.6 0.8"},
        {"sys.CrossProduct('1 0 0', '0 1 0')", "0 0 1"},
        {"sys.angToForward('30 90 0')", "0 0.866025 -0.5"},
        {"sys.angToRight('0 90 0')", "1 0 0"},
        {"sys.angToRight('0 0 90')", "0 0 -1"},
        {"sys.angToUp('90 0 0')", "1 0 0"},
        {"sys.VecToAngles('0 -1 1')", "-45 270 0"},
        {R"(sys.strLeft("abcd", 2) + sys.strRight("abcd", 1) + sys.strSkip("abcd", 2))", "abdcd"},
        {R"(sys.strMid("abcd", 1, 2) + sys.strRight("xy", 9) + sys.strLeft("z", -1))", "bcxy"},
        {R"(sys.strSkip("a", 1e30) + sys.strRight("a", -1e30))", ""},
        {R"(sys.strToFloat("2.5m") + sys.strLength("abc"))", "5.500000"},
    };
    Scripted level;
    for (const auto& [expression, text] : cases) {
        EXPECT_EQ(level.value(expression), text) << expression;
    }
}

TEST(Events, RandomNumbersFillTheirRange) {
    EXPECT_EQ(Scripted{}.execute(R"(float i, low = 9, high, x;
        for (i = 0; i < 500; i++) { x = sys.random(5); low = sys.min(low, x); high = sys.max(high, x); }
        sys.print(sys.floor(low * 10) + " " + sys.floor(high * 10));)"),
              "0 49");
}

TEST(Events, CvarsAreSharedWithTheHostInAnyCase) {
    Scripted level;
    level.machine.set_cvar("Skill", "2");
    EXPECT_EQ(level.execute(R"(sys.print(sys.getcvar("skill")); sys.setcvar("MODE", 1);)"), "2");
    EXPECT_EQ(level.machine.cvar("mode"), "1");
}

} // namespace
} // namespace diorama::idtech::script
