#include "fuzz/targets.hpp"

#include <gtest/gtest.h>

namespace diorama::fuzz {
namespace {

class FuzzTarget : public testing::TestWithParam<std::size_t> {
protected:
    const Target& target = targets()[GetParam()];
};

INSTANTIATE_TEST_SUITE_P(Each, FuzzTarget, testing::Range<std::size_t>(0, targets().size()),
                         [](const auto& test) { return std::string{targets()[test.param].name}; });

TEST_P(FuzzTarget, AcceptsItsSeeds) {
    const std::vector<std::string> seeds = seeds_of(target);
    ASSERT_FALSE(seeds.empty());
    for (std::size_t i = 0; i < seeds.size(); ++i) {
        EXPECT_TRUE(run(target, seeds[i])) << "seed " << i + 1;
    }
}

/// Each once crashed, hung or upset a sanitizer. Its name says whether it is to be refused.
TEST_P(FuzzTarget, AnswersTheInputsThatOnceBrokeIt) {
    for (const auto& [name, input] : stored(std::string{"cases/"}.append(target.name))) {
        EXPECT_EQ(run(target, input), !name.ends_with(".refused")) << name;
    }
}

} // namespace
} // namespace diorama::fuzz
