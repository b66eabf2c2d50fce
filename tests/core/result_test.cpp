#include "diorama/result.hpp"

#include "core/try.hpp"
#include "support/check.hpp"

#include <memory>

namespace diorama {
namespace {

Result<int> half_of(int number) {
    if (number % 2 != 0) {
        return Diagnostic{.code = "odd", .message = std::to_string(number)};
    }
    return number / 2;
}

TEST(Result, AChainPassesValuesOnAndStopsAtItsFirstError) {
    EXPECT_EQ(test::must(half_of(8).and_then(half_of).and_then(half_of)), 1);
    EXPECT_EQ(test::failure(half_of(6).and_then(half_of).and_then(half_of)).message, "3");
    EXPECT_EQ(test::must(Result<>{}.and_then([] { return half_of(4); })), 2);
    const Result<> failed = half_of(5).error();
    EXPECT_EQ(test::failure(failed.and_then([] { return half_of(4); })).message, "5");
}

TEST(Result, AChainMovesTheValueOutOfATemporary) {
    Result<std::unique_ptr<int>> owner = std::make_unique<int>(6);
    const auto halve = [](std::unique_ptr<int> number) { return half_of(*number); };
    EXPECT_EQ(test::must(std::move(owner).and_then(halve)), 3);
}

TEST(Result, TryEvaluatesOnceAndLeavesAtAnError) {
    int steps = 0;
    const auto run = [&]() -> Result<> {
        DIORAMA_TRY(half_of(steps++));
        DIORAMA_TRY(half_of(steps++));
        DIORAMA_TRY(half_of(steps++));
        return {};
    };
    EXPECT_EQ(test::failure(run()).message, "1");
    EXPECT_EQ(steps, 2);
}

} // namespace
} // namespace diorama
