#include "games/idtech/script/fake_level.hpp"

namespace diorama::idtech::script {
namespace {

constexpr const char* sleepers = R"(
    void after(float seconds, string text) { sys.wait(seconds); sys.print(text); }
    void named(string name) { sys.threadname(name); eachFrame { sys.print(name + " "); } }
    void greet(entity who) { sys.print("hello " + who.getKey("name") + " "); })";

TEST(Threads, RunAtOnceUntilTheyWait) {
    Scripted level{R"(void f() { sys.print("b"); sys.waitFrame(); sys.print("d"); })"};
    EXPECT_EQ(level.execute(R"(sys.print("a"); thread f(); sys.print("c");)"), "abc");
    EXPECT_FALSE(level.machine.idle());
    EXPECT_EQ(level.tick(), "d");
    EXPECT_TRUE(level.machine.idle());
}

TEST(Threads, WakeInTheOrderInWhichTheyFellDue) {
    Scripted level{sleepers};
    level.execute(R"(thread after(0.016, "c"); thread after(0.016, "d"); thread after(0.005, "b");
                     thread after(-1, "a"); thread after(1, "late");)");
    EXPECT_EQ(level.tick(), "abcd");
    EXPECT_EQ(level.tick(61), "");
    EXPECT_EQ(level.tick(), "late");
    EXPECT_EQ(level.value("sys.getTime()"), "1.008000");
}

TEST(Threads, AWaitOfNothingStillGivesWay) {
    Scripted level;
    level.execute("while (1) { sys.wait(0); sys.print(1); }");
    EXPECT_EQ(level.tick(3), "111");
}

TEST(Threads, WaitForMoversThreadsAndConditions) {
    Scripted level{sleepers + std::string{"float go;"}};
    level.add("lift");
    EXPECT_EQ(level.execute(R"(sys.waitFor($lift); sys.waitForThread(999); sys.print("idle");
        $lift.move(0.04); sys.waitFor($lift); sys.print("moved");
        sys.waitForThread(thread after(0.1, "slept")); sys.print(" joined");
        waitUntil(go); sys.print("gone");)"),
              "idle");
    EXPECT_EQ(level.tick(2), "");
    EXPECT_EQ(level.tick(), "moved");
    EXPECT_EQ(level.tick(20), "slept joined");
    level.execute("go = true;");
    EXPECT_EQ(level.tick(), "gone");
}

TEST(Threads, AreKilledByPrefixOrByNumber) {
    Scripted level{sleepers};
    level.execute(R"(thread named("lamp1"); thread named("lamp2"); thread named("door");
                     thread named("fan"); sys.terminate(thread named("bell"));
                     thread after(0, "unnamed");)");
    level.execute(R"(sys.killthread("lamp"); sys.killthread("f*"); sys.killthread("after");)");
    EXPECT_EQ(level.tick(), "door ");
    EXPECT_EQ(level.execute(R"(sys.killthread("*"); sys.print("alive");)"), "");
    EXPECT_TRUE(level.machine.idle());
}

TEST(Threads, AChildCanKillTheThreadThatStartedIt) {
    Scripted level{R"(void child() { sys.killthread("parent"); sys.print("child"); }
                      void parent() { thread child(); sys.print("parent"); })"};
    level.machine.start("parent");
    EXPECT_EQ(level.tick(), "child");
    EXPECT_TRUE(level.machine.idle());
}

TEST(Threads, AStartedFunctionGetsItsEntity) {
    Scripted level{sleepers};
    EXPECT_TRUE(level.machine.start("greet", level.add("door")));
    EXPECT_TRUE(level.machine.start("after", level.add("lift")));
    EXPECT_EQ(level.world.printed, "");
    EXPECT_EQ(level.tick(2), "hello door ");
}

TEST(Signals, FireOnceForEachRequest) {
    Scripted level{sleepers};
    const EntityId door = level.add("door");
    level.execute(R"(sys.onSignal(SIG_TRIGGER, $door, "greet");
                     sys.onSignal(SIG_USE, $door, "greet"); sys.clearSignalThread(SIG_USE, $door);
                     sys.onSignal(SIG_REMOVED, $door, "greet");)");
    level.machine.raise(door, Signal::use);
    EXPECT_EQ(level.tick(), "");
    level.execute("sys.trigger($door); sys.trigger($door);");
    EXPECT_EQ(level.tick(), "hello door ");
    level.remove(door);
    EXPECT_EQ(level.tick(), "hello  ");
}

TEST(Threads, AnObjectCanRemoveItselfWhileItRuns) {
    Scripted level{R"(object bomb { float size; void init(); void destroy(); };
        void bomb::init() { size = 3; remove(); waitFrame(); sys.print(size + " " + !self); }
        void bomb::destroy() { sys.print("bang" + size); remove(); })"};
    level.add("bomb", "bomb");
    EXPECT_EQ(level.tick(), "bang3");
    EXPECT_EQ(level.tick(), "0 1");
}

} // namespace
} // namespace diorama::idtech::script
