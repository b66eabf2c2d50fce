#include "games/idtech/script/fake_level.hpp"

namespace diorama::idtech::script {
namespace {

TEST(Language, OperatorsHaveTheirOwnPrecedence) {
    Scripted level{"float a = 2; float b = 3; float c;"};
    EXPECT_EQ(level.value("1 + 2 * 3"), "7");
    EXPECT_EQ(level.value("1 + 2 | 1"), "4");
    EXPECT_EQ(level.value("6 & 3 == 2"), "1");
    EXPECT_EQ(level.value("10 - 3 - 2"), "5");
    EXPECT_EQ(level.value("-a + b"), "-5");
    EXPECT_EQ(level.value("-2 + b"), "1");
    EXPECT_EQ(level.value("!a == b"), "1");
    EXPECT_EQ(level.value("~a + b"), "-6");
    EXPECT_EQ(level.value("!a || 1"), "1");
    EXPECT_EQ(level.value("1 || 1 && 0"), "0");
    EXPECT_EQ(level.execute("c = a && 0; sys.print(c);"), "2");
    EXPECT_EQ(level.execute("float d = a && 0; sys.print(d);"), "0");
    EXPECT_EQ(level.execute("a = b = 9; sys.print(a + b);"), "18");
}

TEST(Language, BothSidesOfLogicAreEvaluated) {
    Scripted level{"float say(float x) { sys.print(x); return x; }"};
    EXPECT_EQ(level.execute("say(0) && say(1); say(2) || say(3);"), "0123");
}

TEST(Language, WholeNumberOperatorsTruncate) {
    Scripted level;
    EXPECT_EQ(level.value("7.9 % 3.9"), "1");
    EXPECT_EQ(level.value("-7 % 3"), "-1");
    EXPECT_EQ(level.value("int(-2.7)"), "-2");
    EXPECT_EQ(level.value("-1e30 % -1"), "0");
    EXPECT_EQ(level.execute("float x = 5; x *= 3; x -= 1; x /= 2; x %= 4; x |= 8; x &= 10; x++;"
                            "x++; sys.print(x--); sys.print(x);"),
              "1111");
}

TEST(Language, StepsYieldTheNewValueAndUpdatesTheirRightSide) {
    EXPECT_EQ(Scripted{}.execute("float x = 5; sys.print(x++); sys.print(x += 2); sys.print(x);"),
              "628");
}

TEST(Language, ContinueInADoLoopSkipsItsTest) {
    EXPECT_EQ(Scripted{}.execute("float i; do { i++; if (i < 3) continue; } while (0);"
                                 "sys.print(i);"),
              "3");
}

TEST(Language, AScriptMayUseAStockMacrosNameForItself) {
    EXPECT_EQ(Scripted{"float YAW = 4;"}.value("YAW + OBJ_FAILED + STIM_WATER"), "9");
}

TEST(Language, DividingByZeroWarnsAndGoesOn) {
    Scripted level;
    EXPECT_EQ(level.value("1 / 0 == 1e30"), "1");
    EXPECT_EQ(level.value("7.5 % 0.5"), "7.500000");
    EXPECT_THAT(codes(level.reports),
                ElementsAre("script-divide-by-zero", "script-divide-by-zero"));
}

TEST(Language, VectorsHavePartsAndProducts) {
    Scripted level{"vector g = -'1 0 -2';"};
    EXPECT_EQ(level.value("g"), "-1 0 2");
    EXPECT_EQ(level.value("'1 2 3' * '4 5 6'"), "32");
    EXPECT_EQ(level.value("2 * g + g * 0.25"), "-2.25 0 4.5");
    EXPECT_EQ(level.execute("vector v = g; v_y = 6; v_z++; v /= 2; sys.print(-v); sys.print(g_z);"),
              "0.5 -3 -1.52");
}

TEST(Language, ValuesConvertOnAssignment) {
    Scripted level{"boolean b = 5; string s = 2.5;"};
    EXPECT_EQ(level.value("s + \"|\" + 3 + \"|\" + '1 2 3'"), "2.500000|3|1 2 3");
    EXPECT_EQ(level.execute("float f = b; sys.print(f); sys.print(b); b = 0; sys.print(b);"),
              "1truefalse");
    EXPECT_EQ(level.value("\"a\" == \"A\""), "0");
    EXPECT_EQ(
        level.execute(R"(s = "x"; float i; for (i = 0; i < 9; i++) s = s + s; sys.print(s);)"),
        repeated("x", 127));
}

TEST(Language, AnyValueIsACondition) {
    Scripted level;
    level.add("door");
    EXPECT_EQ(level.execute(R"(if ("") sys.print(1); if ("a") sys.print(2);
        if ('0 0 0') sys.print(3); if ('0 1 0') sys.print(4);
        if ($nobody) sys.print(5); if ($door) sys.print(6); if (!$null_entity) sys.print(7);)"),
              "2467");
}

TEST(Language, LoopsBreakAndContinue) {
    EXPECT_EQ(Scripted{}.execute(R"(float i, j = 3;
        for (i = 0; i < 9; i++) { if (i == 1) continue; else if (i == 4) break; sys.print(i); }
        do { j--; if (j == 1) continue; sys.print("d" + j); } while (j > 0);
        while (1) { while (1) { float inner = 8; break; } break; }
        sys.print(inner);)"),
              "023d2d08");
}

TEST(Language, FunctionsHavePrototypesAndLocalsOfTheirOwn) {
    Scripted level{R"(float odd(float);
        float even(float n) { if (n == 0) return 1; return odd(n - 1); }
        float odd(float n) { if (n == 0) return 0; return even(n - 1); }
        float count() { float n; n++; return n; }
        string silent() {}
        void never();)"};
    EXPECT_EQ(level.value("even(10) + \"\" + even(7) + count() + count() + silent()"), "1011");
    EXPECT_EQ(level.execute("never(); sys.print(1);"), "");
    EXPECT_THAT(codes(level.reports), ElementsAre("script-undefined", "script-undefined"));
    EXPECT_FALSE(level.machine.start("never"));
}

TEST(Language, NamespacesNestAndReopen) {
    Scripted level{R"(float x = 1;
        namespace a { float x = 2; namespace b { void f() { sys.print(x); } } void g(); }
        namespace a { void h() { b::f(); } }
        void a::g() { sys.print(x); })"};
    EXPECT_EQ(level.execute("a::h(); a::g(); sys.print(x); sys.print(a::x);"), "2212");
    EXPECT_TRUE(level.machine.start("a::b::f"));
    EXPECT_FALSE(level.machine.start("f"));
    EXPECT_EQ(level.tick(), "2");
}

constexpr const char* animals = R"(
    object animal { float legs; vector at; void init(); void destroy(); string cry(); void talk(); };
    void animal::init() { legs = 4; sys.print("animal+ "); }
    void animal::destroy() { sys.print("animal- "); }
    string animal::cry() { return "..."; }
    void animal::talk() { sys.print(getKey("name") + ":" + cry() + self.legs + " "); }
    object flier : animal {};
    object bird : flier { float wings; void init(); void destroy(); string cry(); };
    void bird::init() { legs -= 2; sys.print("bird+ "); }
    void bird::destroy() { sys.print("bird-" + legs + " "); return; }
    string bird::cry() { return "peep" + animal::cry(); })";

TEST(Objects, InitRunsFromTheRootAndDestroyTowardsIt) {
    Scripted level{animals};
    const EntityId tit = level.add("tit", "bird");
    EXPECT_EQ(level.tick(), "animal+ bird+ ");
    level.remove(tit);
    EXPECT_EQ(level.world.printed, "animal+ bird+ bird-2 animal- ");
    EXPECT_FALSE(level.machine.give_object(level.add("cod"), "fish"));
}

TEST(Objects, MethodsNeedNoPrototypeAndOverridesMayDiffer) {
    Scripted level{R"(object a { void m(); void m(); };
        void a::m() { sys.print("a"); }
        void a::late() { sys.print("late"); }
        object b : a { void m(float x); };
        void b::m(float x) { sys.print(x); })"};
    level.add("one", "b");
    EXPECT_EQ(level.execute("b it = $one; it.late(); it.m(2);"), "late2");
}

TEST(Objects, InitDoesNotRunAfterDestroy) {
    Scripted level{animals};
    level.remove(level.add("cow", "animal"));
    EXPECT_EQ(level.tick(), "");
    EXPECT_TRUE(level.machine.idle());
}

TEST(Objects, MethodsAreVirtualAndFieldsArePerEntity) {
    Scripted level{animals};
    level.add("tit", "bird");
    level.add("cow", "animal");
    level.tick();
    EXPECT_EQ(level.execute("animal a = $tit; a.talk(); a.at_y += 3; a.legs++; a.talk();"
                            "sys.print(a.at); a = $cow; thread a.talk(); sys.print(a.at);"),
              "tit:peep...2 tit:peep...3 0 3 0cow:...4 0 0 0");
}

TEST(Objects, AnEntityOfAnotherTypeBecomesNull) {
    Scripted level{animals};
    level.add("cow", "animal");
    EXPECT_EQ(
        level.execute("bird b = $cow; b.wings = 2; b.talk();"
                      "sys.print((b == $null_entity) + b.cry() + b.wings + (thread b.talk()));"),
        "100");
    EXPECT_THAT(level.reports, IsEmpty());
}

TEST(CompileErrors, GiveTheLineTheColumnAndTheCause) {
    const Texts cases{
        {"void f() {\n  x = 1;\n}", "2:3 no variable called x is declared before this"},
        {"void f() { g(); } void g() {}", "1:12 no function called g is declared before this"},
        {"void f() { float a = \"s\"; }", "1:22 a must be of type float, not string"},
        {"void f() { string s; s += \"a\"; }", "1:24 there is no string += string"},
        {"void f() { vector v = '1 1 1' / 2; }", "1:31 there is no vector / float"},
        {"void f() { float a; a *= '1 1 1'; }", "1:23 there is no float *= vector"},
        {"void f() { 1 = 2; }", "1:14 the left side of = is not a variable"},
        {"void f() { sys.wait(); }", "1:21 too few arguments: wait takes 1"},
        {"void f() { sys.wait(1, 2); }", "1:22 too many arguments: wait takes 1"},
        {"void f() { sys.nap(); }", "1:16 sys has no event called 'nap'"},
        {"void f() { $a.fly(); }", "1:15 the type entity has no method or event called 'fly'"},
        {"void f() { break; }", "1:12 this break is in no loop"},
        {"void f() { float a; { float a; } }", "1:29 a is declared twice"},
        {"void f() { for (float i; 1;); }", "1:17 a for loop cannot declare a variable"},
        {"void f() { for (;;); }", "1:18 expected a value, but found ';'"},
        {"void f() { return 1; }", "1:19 the result must be of type void, not float"},
        {"void f() { sys.wait(1) }", "1:24 expected ';', but found '}'"},
        {"void f() {", "1:10 expected '}', but the text ends"},
        {"void f() {} void f() {}", "1:18 f is defined twice"},
        {"void f(); float f() {}", "1:17 f was declared with other types"},
        {"float a; float b = a;", "1:20 the global b can only start as a literal float"},
        {"vector v = '1 2';", "1:12 a vector is three numbers, as in '1 0 -2'"},
        {"string s = \"a;", "1:12 this quote is not closed on its line"},
        {"object a : b {};", "1:12 b is not an object type"},
        {"object a { void m(); }; void f() { a::m(); }",
         "1:36 a::m is a method, and needs an object"},
        {"void f() { thread sys.wait(1); }",
         "1:19 a thread must begin with the call of a script function or method"},
    };
    for (const auto& [text, message] : cases) {
        EXPECT_EQ(refusal(text), message) << text;
    }
}

TEST(CompileErrors, LeaveTheProgramAsItWas) {
    FakeLevel level{{{"a.script", "float x = 1; void f();"},
                     {"bad.script", "float y; void f() { sys.print(0); } oops"},
                     {"b.script", "float y = 2; void f() { sys.print(x + y); }"}}};
    must(level.compile("a.script"));
    const core::Bytes before = level.machine.save();
    EXPECT_EQ(failure(level.compile("bad.script")).file, "game:bad.script");
    EXPECT_EQ(level.machine.save(), before);
    must(level.compile("b.script"));
    EXPECT_EQ(level.execute("f()"), "3");
}

} // namespace
} // namespace diorama::idtech::script
