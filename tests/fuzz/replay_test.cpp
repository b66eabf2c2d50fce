#include "fuzz/targets.hpp"

#include <gtest/gtest.h>

#include <algorithm>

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
TEST(FuzzCases, AreAnswered) {
    const Folder cases = stored("cases");
    ASSERT_FALSE(cases.empty());
    for (const auto& [path, input] : cases) {
        const auto target =
            std::ranges::find(targets(), path.substr(0, path.find('/')), &Target::name);
        ASSERT_NE(target, targets().end()) << path;
        EXPECT_EQ(run(*target, input), !path.ends_with(".refused")) << path;
    }
}

} // namespace
} // namespace diorama::fuzz
