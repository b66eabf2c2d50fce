#include "core/text.hpp"

#include "core/code_page.hpp"
#include "core/extensions.hpp"
#include "core/listing.hpp"
#include "core/terminal.hpp"
#include "support/check.hpp"

#include <rapidcheck.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

namespace diorama::core {
namespace {

using namespace std::string_view_literals;

TEST(Text, ThatIsNotUtf8IsReadAsWindows1252) {
    EXPECT_EQ(to_utf8("caf\xE9 \x80"), "café €");
    EXPECT_EQ(to_utf8("演示 😀"), "演示 😀");
    EXPECT_EQ(to_utf8("\xC0\xAF"), "À¯");
}

TEST(Text, ControlsAreThoseThatUnicodeNames) {
    for (UChar32 code = 0; code < 0x20000; ++code) {
        const bool is_control =
            (U_GET_GC_MASK(code) & (U_GC_CC_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK)) != 0 ||
            u_hasBinaryProperty(code, UCHAR_BIDI_CONTROL) != 0;
        std::string text;
        icu::UnicodeString{code}.toUTF8String(text);
        ASSERT_EQ(printable(text) != text, is_control) << code;
    }
}

TEST(Text, ControlsOfEveryKindAreReplacedOrEscaped) {
    const std::string text = "\x1B\n\u009B\u202E\u202Cě";
    EXPECT_EQ(printable(text), "?????ě");
    EXPECT_EQ(escape_controls(text, "\n"), "\\u001b\n\\u009b\\u202e\\u202cě");
    EXPECT_EQ(printable("\x9B"), "›");
}

TEST(Text, ConvertedOnceIsUtf8) {
    EXPECT_TRUE(rc::check([](const std::string& text) {
        const std::string once = to_utf8(text);
        RC_ASSERT(to_utf8(once) == once);
    }));
}

TEST(Text, FilesLoseTheirMarkAndTheirLineEnds) {
    EXPECT_EQ(decode_text(as_bytes("\xEF\xBB\xBFx\r\ny\rz\n")), "x\ny\nz\n");
    EXPECT_EQ(decode_text(as_bytes("\xFF\xFEx\0\xE9\0\x3D\xD8\x00\xDE"sv)), "xé😀");
    EXPECT_EQ(decode_text(as_bytes("\xFE\xFF\0x\0y"sv)), "xy");
    EXPECT_EQ(decode_text(as_bytes("x\0y\0z\0\n\0"sv)), "xyz\n");
}

TEST(CodePage, KeepsTheBackslashThatPathsNeed) {
    for (const char* name : {"gbk", "big5", "cp949", "shift_jis", "cp932", "euc-kr", "CP1251"}) {
        EXPECT_EQ(test::must(CodePage::named(name)).decode("a\\b"), "a\\b") << name;
    }
    EXPECT_EQ(test::must(CodePage::named("shift_jis")).encode("表"), "\x95\x5C");
}

TEST(CodePage, ThatIsUnknownOrCannotHoldAPathIsRefused) {
    for (const char* name : {"", "klingon", "utf-16", "ibm037"}) {
        EXPECT_EQ(test::failure(CodePage::named(name)).code, "unknown-encoding") << name;
    }
}

TEST(CodePage, TheDefaultLosesNoByte) {
    EXPECT_TRUE(rc::check([](const std::string& bytes) {
        RC_ASSERT(CodePage{}.encode(CodePage{}.decode(bytes)) == bytes);
    }));
}

TEST(Text, SplitsIntoTrimmedPieces) {
    EXPECT_THAT(split(" a, b ,,c", ","), testing::ElementsAre("a", "b", "c"));
}

TEST(Text, NumbersMustBeWholeAndFit) {
    EXPECT_EQ(parse_number<int>("+12"), 12);
    EXPECT_EQ(parse_number<float>("-1.5e2"), -150.0F);
    EXPECT_EQ(parse_number<int>("12px"), std::nullopt);
    EXPECT_EQ(parse_number<int>("99999999999"), std::nullopt);
}

TEST(Text, ALongListIsCutShort) {
    const std::vector<std::string> names{"a", "b", "c"};
    EXPECT_EQ(some_of(names, 3), "a, b, c");
    EXPECT_EQ(some_of(names, 1), "a and 2 more");
}

TEST(Text, OnlyAFilesOwnDotStartsItsExtension) {
    EXPECT_EQ(with_ending("a.b/c.d.e", ".f"), "a.b/c.d.f");
    EXPECT_EQ(with_ending("a.b\\c", "00.skin"), "a.b\\c00.skin");
}

} // namespace
} // namespace diorama::core
