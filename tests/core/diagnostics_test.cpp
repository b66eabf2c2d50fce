#include "core/diagnostics.hpp"

#include "support/check.hpp"

namespace diorama::core {
namespace {

TEST(Diagnostic, NamesFilePlaceCauseAndAdvice) {
    EXPECT_EQ(
        to_string(error("cut-off", {.file = "a.mdx", .offset = 12}, "it ends", "fetch it again")),
        "a.mdx: offset 12: error: it ends; fetch it again [cut-off]");
    EXPECT_EQ(to_string(warning("odd", {.file = "a.mdl", .line = 3}, "name \x1b[2J")),
              "a.mdl: line 3: warning: name ?[2J [odd]");
}

TEST(Warnings, ComeOncePerKeyAndScope) {
    Warnings warnings;
    warnings.add_once("A", warning("missing", {}, "first"));
    warnings.add_once("A", warning("missing", {}, "second"));
    warnings.add_once("B", warning("missing", {}, "third"));
    EXPECT_EQ(warnings.take().size(), 2U);

    warnings.add_once("A", warning("missing", {}, "first"));
    EXPECT_TRUE(warnings.take().empty());

    warnings.start_scope();
    warnings.add_once("A", warning("missing", {}, "first"));
    EXPECT_EQ(warnings.take().size(), 1U);
}

TEST(Warnings, SayOnceThatTheCacheIsFull) {
    Warnings warnings{2};
    for (int i = 0; i < 10; ++i) {
        warnings.add(warning("odd", {}, std::to_string(i)));
    }
    EXPECT_THAT(test::codes(warnings.take()), testing::ElementsAre("odd", "odd", "warnings-full"));
}

} // namespace
} // namespace diorama::core
