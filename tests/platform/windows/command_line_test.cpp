#include "platform/terminal.hpp"
#include "platform/windows/command_line.hpp"
#include "support/scratch.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace diorama::platform {
namespace {

using testing::ElementsAre;

RC_GTEST_PROP(CommandLine, WordsComeBackFromTheirLine, ()) {
    const auto word = rc::gen::container<std::string>(rc::gen::elementOf(std::string{"a \t\\\"*"}));
    auto words = *rc::gen::resize(8, rc::gen::container<std::vector<std::string>>(word));
    words.insert(words.begin(), "program");
    RC_ASSERT(split_words(join_words(words)) == words);
}

TEST(CommandLine, QuotedFolderMayEndInABackslash) {
    EXPECT_THAT(
        split_words(R"(d ".\My Models\" -o "D:\" --data "C:\Warcraft III\")"),
        ElementsAre("d", R"(.\My Models\)", "-o", R"(D:\)", "--data", R"(C:\Warcraft III\)"));
    EXPECT_THAT(split_words(R"(d "say \"it\" twice" "src\" "C:\a b\\" x)"),
                ElementsAre("d", R"(say "it" twice)", R"(src\)", R"(C:\a b\)", "x"));
}

TEST(Wildcards, MatchWholeNamesInAnyCaseAndAnyPartOfAPath) {
    const test::Scratch scratch;
    for (const char* name : {"b.MDX", "Ä.mdx", "a.mdx_old", ".hidden.mdx", "x/c.mdx", "y/d.blp"}) {
        scratch.write(name, "");
    }
    const std::string top = core::text_of(scratch.path()) + '\\';
    EXPECT_THAT(expand_wildcards(top + "*.mdx"), ElementsAre(top + "b.MDX", top + "Ä.mdx"));
    EXPECT_THAT(expand_wildcards(top + "ä.m?x"), ElementsAre(top + "Ä.mdx"));
    EXPECT_THAT(expand_wildcards(top + "*\\c.mdx"), ElementsAre(top + "x\\c.mdx"));
    EXPECT_THAT(expand_wildcards(top + "?/*.*"), ElementsAre(top + "x/c.mdx", top + "y/d.blp"));
    EXPECT_THAT(expand_wildcards(top + "*.wmo"), ElementsAre(top + "*.wmo"));
    EXPECT_THAT(expand_wildcards(""), ElementsAre(""));
}

} // namespace
} // namespace diorama::platform
