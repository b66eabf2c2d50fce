#include "games/idtech/script/fake_level.hpp"

namespace diorama::idtech::script {
namespace {

TEST(Preprocessor, MacrosTakeArgumentsQuoteThemAndPasteThem) {
    Scripted level{R"(#define TWICE(x) ((x) + (x))
        #define ENCLOSED (1 + 2)
        #define QUOTE(x) #x
        #define QUOTE_VALUE(x) QUOTE(x)
        #define JOIN(a, b) a ## b
        #define SUM(a, b) \
            a + \
            b
        #define ALIAS TWICE
        #define NONE() 9
        float loop = 5, JOIN(my, 2) = JOIN(1, 7), TWICE = 8;
        #define loop loop + 1)"};
    EXPECT_EQ(level.value("TWICE(TWICE(ENCLOSED))"), "12");
    EXPECT_EQ(level.value("QUOTE(a +  b(1,2)) \"|\" QUOTE_VALUE(NORTH)"), "a + b(1,2)|90");
    EXPECT_EQ(level.value("SUM(my2,\nsys.min(1, 2))"), "18");
    EXPECT_EQ(level.value("1 + JOIN(, 2) + JOIN(3,)"), "6");
    EXPECT_EQ(level.value("ALIAS(2) + NONE() + TWICE"), "21");
    EXPECT_EQ(level.value("TWICE(loop)"), "12");
}

TEST(Preprocessor, AContinuationBeforeAnEmptyLineEndsTheMacro) {
    EXPECT_EQ(Scripted{"#define A 1 \\\n\nfloat x = A;"}.value("x"), "1");
}

TEST(Preprocessor, ConditionsChooseOneBranch) {
    Scripted level{R"(#define N 3
        #pragma anything
        #if N * 2 + 1 == 8 || UNKNOWN || (0 && 1 / 0)
          #if 1
            #error not here
          #else
            #nonsense
          #endif
        #elif defined(N) && !defined M && (1 << N | 1) == 9 && (N > 2 ? -1 : 1) < 0
          float a = 1;
        #elif 1
          float a = 2;
        #else
          float a = 3;
        #endif
        #undef N
        #ifdef N
          float b = 1;
        #endif
        #ifndef N
          #warning no N here
          float b = 2;
        #endif)"};
    EXPECT_EQ(level.value("a * 10 + b"), "12");
    ASSERT_THAT(codes(level.reports), ElementsAre("script-warning"));
    EXPECT_EQ(level.reports[0].message, "#warning no N here");
}

TEST(Preprocessor, FaultsAreNamed) {
    EXPECT_EQ(refusal("\n#error too old"), "2:2 #error too old");
    EXPECT_EQ(refusal("#if 1\n"), "1:2 this #if has no #endif");
    EXPECT_EQ(refusal("#if 1\n#else\n#else\n#endif"), "3:2 this #else belongs to no #if");
    EXPECT_EQ(refusal("#if 1 / 0\n#endif"), "1:7 this divides by zero");
    EXPECT_EQ(refusal("#import x"), "1:2 #import is not a directive");
    EXPECT_EQ(refusal("#define F(a) a\nF(1, 2)"), "2:1 the macro F takes 1 argument(s), not 2");
    EXPECT_EQ(refusal("#define F(a) a\nF(1"), "2:1 the arguments of F are not closed");
    EXPECT_EQ(refusal("#define F a ## +\n F"), "2:2 ## makes a+, which is not one token");
    EXPECT_EQ(refusal("#include \"x.script\""), "1:2 there is no \"x.script\" to include");
}

TEST(Preprocessor, IncludesLookBesideTheFileAndThenAtTheRoot) {
    FakeLevel level{{{"maps/a.script", R"(#include "b.script"
                                          #include "Script\new.script"
                                          #include <script/d.script>)"},
                     {"maps/b.script", "float b = 1;"},
                     {"b.script", "float b = 2;"},
                     {"script/new.script", "#include \"../c.script\""},
                     {"c.script", "float c = 3;"},
                     {"script/d.script", "float d = 4;"}}};
    must(level.compile());
    EXPECT_EQ(level.value("\"\" + b + c + d"), "134");
}

TEST(Preprocessor, AnIncludeCannotLeaveTheLayers) {
    FakeLevel level{{{"maps/a.script", "#include \"../../b.script\""}, {"b.script", ""}}};
    EXPECT_THAT(failure(level.compile()).message, HasSubstr("there is no"));
    EXPECT_THAT(failure(level.machine.execute("#include \"b.script\"")).message,
                HasSubstr("only a script file"));
}

TEST(Preprocessor, AnErrorNamesTheIncludedFile) {
    FakeLevel level{{{"maps/a.script", "#include \"b.script\""}, {"b.script", "\n\n  oops"}}};
    const Diagnostic error = failure(level.compile());
    EXPECT_EQ(error.file, "game:b.script");
    EXPECT_EQ(error.line, 3);
    EXPECT_EQ(error.column, 3);
}

TEST(Preprocessor, TheUsualMacrosNeedNoGame) {
    Scripted level{"#include \"script/tdm_defs.script\"\n#include \"script/doom_events.script\""};
    EXPECT_EQ(level.value("\"\" + true + SOUTH + BACK + REL_UP + SIG_BLOCKED + ANIMCHANNEL_HEAD"),
              "1270-6-753");
}

TEST(Preprocessor, AGamesDefinitionsComeUnaskedAndWin) {
    FakeLevel level{{{"script/doom_defs.script", "#define NORTH 91\n#define OWN 2"},
                     {"maps/a.script", "#define LOCAL 1\nfloat a = NORTH;"},
                     {"maps/b.script", "float LOCAL = OWN;"}}};
    must(level.compile());
    must(level.compile("maps/b.script"));
    EXPECT_EQ(level.value("a + LOCAL + WEST"), "273");
}

TEST(Preprocessor, AnyUsualEncodingCompiles) {
    const std::string text = "#define A \\\n 4\n// \xE9\nfloat x = A;\n";
    std::string windows = "\xEF\xBB\xBF";
    std::string mac;
    std::string wide = "\xFF\xFE";
    for (const char c : text) {
        windows += c == '\n' ? "\r\n" : std::string{c};
        mac += c == '\n' ? '\r' : c;
        wide += {c, '\0'};
    }
    for (const std::string& saved : {windows, mac, wide}) {
        EXPECT_EQ(Scripted{saved}.value("x"), "4");
    }
}

} // namespace
} // namespace diorama::idtech::script
