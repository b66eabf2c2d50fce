#include "games/idtech/format/lexer.hpp"

#include "support/check.hpp"

namespace diorama::idtech {
namespace {

using testing::ElementsAre;

std::vector<std::string> tokens(std::string_view text, Dialect dialect = Dialect::decl) {
    Lexer lexer{text, "a.def", dialect};
    std::vector<std::string> texts;
    for (Token token = lexer.next(); token.kind != Token::Kind::end; token = lexer.next()) {
        texts.push_back(token.text);
    }
    if (lexer.error()) {
        texts.push_back("error at " + std::to_string(*lexer.error()->line) + ":" +
                        std::to_string(*lexer.error()->column));
    }
    return texts;
}

TEST(Lexer, PathsAreOneNameExceptInScripts) {
    EXPECT_THAT(tokens("atdm:ai models/a.lwo red-door 3dbox"),
                ElementsAre("atdm:ai", "models/a.lwo", "red", "-", "door", "3", "dbox"));
    EXPECT_THAT(tokens("a.b/c>>=d::e", Dialect::script),
                ElementsAre("a", ".", "b", "/", "c", ">>=", "d", "::", "e"));
}

TEST(Lexer, CommentsHighBytesAndNulAreSkipped) {
    EXPECT_THAT(tokens("a /*/b /* /* */c\xE9 // d\n\"/* } \" /* e"),
                ElementsAre("a", "b", "c", "/* } "));
    EXPECT_THAT(tokens(std::string_view{"a\0b", 3}), ElementsAre("a"));
}

TEST(Lexer, NumbersComeInFourBases) {
    Lexer lexer{"0x1F 0b101 017 0.5f .25 1e3 2.5e-1 7ul 1e-999", "", Dialect::script};
    for (const double value : {31.0, 5.0, 15.0, 0.5, 0.25, 1000.0, 0.25, 7.0, 0.0}) {
        EXPECT_EQ(lexer.next().number, value);
    }
    EXPECT_THAT(tokens("1E5"), ElementsAre("1", "E5"));
}

TEST(Lexer, EachDialectHasItsOwnStrings) {
    EXPECT_THAT(tokens(R"("a\n" \ "b" "c")"), ElementsAre(R"(a\nb)", "c"));
    EXPECT_THAT(tokens(R"("a" \ "b")", Dialect::map), ElementsAre("a", "\\", "b"));
    EXPECT_THAT(tokens(R"("a\n\x41\66\"\\" '1 2')", Dialect::script),
                ElementsAre("a\nAB\"\\", "1 2"));
}

TEST(Lexer, ErrorsHaveALineAndAColumn) {
    EXPECT_THAT(tokens("a\n  \"open\nb\""), ElementsAre("a", "error at 2:3"));
    EXPECT_THAT(tokens("a @"), ElementsAre("a", "error at 1:3"));
    EXPECT_THAT(tokens("1.2.3"), ElementsAre("error at 1:1"));
    EXPECT_THAT(tokens("1.#INF"), ElementsAre("error at 1:1"));
    EXPECT_THAT(tokens(R"("\q")", Dialect::script), ElementsAre("error at 1:1"));
}

TEST(Lexer, NumberTooLargeForAFloatIsRefused) {
    Lexer lexer{"-2 1e999", "", Dialect::map};
    EXPECT_EQ(lexer.next_float(), -2);
    EXPECT_FALSE(lexer.error());
    lexer.next_float();
    EXPECT_TRUE(lexer.error());
}

} // namespace
} // namespace diorama::idtech
