#include "games/idtech/script/fake_level.hpp"

namespace diorama::idtech::script {
namespace {

constexpr Limits tight{.script_threads = 50, .script_steps = 10'000, .script_depth = 8};

TEST(ScriptLimits, ARunawayIsStoppedAloneAndNamed) {
    Scripted level{"void spin() {\n while (1) {}\n}", tight};
    EXPECT_EQ(level.execute(R"(thread spin(); sys.print("on");)"), "on");
    ASSERT_THAT(codes(level.reports), ElementsAre("script-runaway"));
    EXPECT_EQ(level.reports[0].severity, Severity::error);
    EXPECT_EQ(level.reports[0].file, "game:maps/a.script");
    EXPECT_EQ(level.reports[0].line, 2);
    EXPECT_THAT(level.reports[0].message, HasSubstr("in spin:"));
    EXPECT_TRUE(level.machine.idle());
}

TEST(ScriptLimits, AWaitRenewsTheSteps) {
    Scripted level{"", tight};
    level.execute("float i; eachFrame { for (i = 0; i < 500; i++) {} sys.print(1); }");
    EXPECT_EQ(level.tick(20), repeated("1", 20));
    EXPECT_THAT(level.reports, IsEmpty());
}

TEST(ScriptLimits, NeitherThreadsNorTheHostEscapeTheSteps) {
    for (const char* const statements :
         {"while (1) thread spin();", "while (1) thread brief();", "fork();",
          "while (1) sys.execute(\"spin()\");", "while (1) sys.execute(\"brief()\");"}) {
        Scripted level{"void spin() { while (1) {} } void brief() {}"
                       "void fork() { while (1) thread fork(); }",
                       tight};
        level.execute(statements);
        EXPECT_THAT(codes(level.reports), testing::Contains("script-runaway")) << statements;
        EXPECT_TRUE(level.machine.idle());
    }
}

TEST(ScriptLimits, DepthIsBoundedThroughCallsThreadsAndTheHost) {
    for (const char* const again : {"f();", "thread f();", "sys.execute(\"f()\");"}) {
        Scripted level{std::string{"void f() { sys.print(1);"} + again + "}", tight};
        level.machine.start("f");
        EXPECT_EQ(level.tick(), "11111111") << again;
        EXPECT_THAT(codes(level.reports), ElementsAre("script-too-deep"));
    }
}

TEST(ScriptLimits, ARaisedDepthDoesNotReachTheMachinesStack) {
    for (const char* const again : {"f();", "thread f();", "sys.execute(\"f()\");"}) {
        Scripted level{std::string{"void f() {"} + again + "}", {.script_depth = 60'000}};
        level.execute("f();");
        EXPECT_THAT(codes(level.reports), ElementsAre("script-too-deep")) << again;
    }
}

TEST(ScriptLimits, TooManyThreadsStopTheOneThatStartsThem) {
    Scripted level{"void nap() { sys.wait(0); sys.print(1); }", tight};
    level.execute("while (1) thread nap();");
    level.machine.start("nap");
    level.machine.start("nap");
    EXPECT_THAT(codes(level.reports),
                ElementsAre("script-too-many-threads", "script-too-many-threads"));
    EXPECT_EQ(level.tick(2), repeated("1", 50));
}

TEST(ScriptLimits, WaitingThreadsCannotHoardMemory) {
    std::string locals;
    for (int i = 0; i < 1000; ++i) {
        locals += "float a" + std::to_string(i) + ';';
    }
    Scripted level{"void f(float seconds) {" + locals + "sys.wait(seconds); }"};
    level.execute("float i; eachFrame for (i = 0; i < 1000; i++) thread f(sys.getTime() > 0.1);");
    level.tick(6);
    EXPECT_THAT(level.reports, IsEmpty());
    level.tick(5);
    EXPECT_THAT(codes(level.reports), ElementsAre("script-error"));
    EXPECT_THAT(refusal("object o {" + locals + "}; object p : o {" + locals + "};"),
                HasSubstr("at most 1024 fields"));
}

TEST(ScriptLimits, AnOverloadedTickPutsThreadsOffInOrder) {
    Scripted level{"void work(float n) { float i; sys.waitFrame();"
                   "for (i = 0; i < 700; i++) {} sys.print(n); }",
                   tight};
    level.execute("float n; for (n = 0; n < 10; n++) thread work(n);");
    EXPECT_LT(level.tick().size(), 10);
    level.tick(2);
    EXPECT_EQ(level.world.printed, "0123456789");
    EXPECT_THAT(codes(level.reports), testing::Contains("script-overloaded"));
}

TEST(ScriptLimits, EntitiesThatReplaceThemselvesAsTheyGoComeToAnEnd) {
    Scripted level{R"(object weed { void destroy() {
        sys.setSpawnArg("scriptobject", "weed"); sys.spawn("thing"); } };)",
                   tight};
    level.add("first", "weed");
    while (!level.world.entities.empty()) {
        level.remove(level.world.entities.begin()->first);
    }
    EXPECT_THAT(codes(level.reports), ElementsAre("script-runaway"));
}

TEST(ScriptLimits, DeepSourceIsRefused) {
    constexpr int many = 20'000;
    for (const std::string& text :
         {"void f() {" + repeated("(", many), "void f() {" + repeated("{", many),
          "void f() {" + repeated("!", many), "void f() {" + repeated("thread ", many),
          "void f() {" + repeated("if (1) ", many), "void f() { float a;" + repeated("a=", many),
          repeated("namespace a {", many), "#if " + repeated("(", many),
          "#if " + repeated("~", many), "#if " + repeated("1?", many),
          "#define F(x) x\n" + repeated("F(", 100) + repeated(")", 100),
          std::string{"#include \"a.script\""}}) {
        EXPECT_THAT(refusal(text), HasSubstr("too deeply")) << text.substr(0, 30);
    }
}

TEST(ScriptLimits, LongChainsAreNotDepth) {
    EXPECT_EQ(Scripted{}.execute(repeated("if (0) {} else ", 1000) + "sys.print(0" +
                                 repeated("+1", 1000) + ");"),
              "1000");
}

TEST(ScriptLimits, MacrosAndIncludesThatMultiplyAreRefused) {
    std::string macros = "#define M0 \"" + repeated("x", 4000) + "\"\n";
    Texts files{{"30.script", ""}};
    for (int i = 0; i < 30; ++i) {
        const std::string next = std::to_string(i + 1);
        macros += "#define M" + next + repeated(" M" + std::to_string(i), 2) + '\n';
        files[std::to_string(i) + ".script"] = repeated("#include \"" + next + ".script\"\n", 2);
    }
    EXPECT_THAT(refusal(macros + "M30"), HasSubstr("too large"));
    EXPECT_THAT(failure(FakeLevel{files}.compile("0.script")).message, HasSubstr("too large"));
}

} // namespace
} // namespace diorama::idtech::script
