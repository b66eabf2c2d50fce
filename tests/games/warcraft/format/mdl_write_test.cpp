#include "fixtures.hpp"
#include "games/warcraft/format/versions.hpp"
#include "games/warcraft/format/write.hpp"

#include <rapidcheck/gtest.h>

#include <bit>

namespace diorama::warcraft::mdx::fixture {
namespace {

Model at_version(std::uint32_t file_version) {
    Model model = load_clean(rich_mdl);
    change_version(model, file_version);
    return load_clean(write_mdx(model));
}

TEST(MdlWriter, EveryBlockAndTrackComesBackInEveryVersionAndDialect) {
    for (const std::uint32_t file_version : {800, 900, 1000, 1100, 1200, 1800}) {
        const Model model = at_version(file_version);
        for (const Dialect dialect : {Dialect::classic, Dialect::game}) {
            const Model back = load_clean(write_mdl(model, dialect));
            EXPECT_THAT(differences(model, back), IsEmpty()) << file_version;
            EXPECT_TRUE(write_mdx(back) == write_mdx(model)) << file_version;
        }
    }
}

RC_GTEST_PROP(MdlWriter, AnyFiniteNumberComesBackExactly, (std::uint32_t bits)) {
    const auto number = std::bit_cast<float>(bits * 2654435761U);
    RC_PRE(std::isfinite(number));
    Model model = load_clean(rich_mdl);
    model.pivots[0].x = number;
    RC_ASSERT(load_clean(write_mdl(model, Dialect::classic)).pivots[0].x == number);
}

TEST(Versions, WhatAnOlderOneLacksIsListedAndGoingUpLosesNothing) {
    const Model old = at_version(800);
    EXPECT_TRUE(old.popcorn_emitters.empty());
    EXPECT_THAT(differences(load_clean(rich_mdl), old),
                testing::Contains(testing::HasSubstr("opcorn")));

    Model raised = old;
    change_version(raised, 1800);
    raised = load_clean(write_mdx(raised));
    EXPECT_THAT(differences(old, raised), IsEmpty());
    change_version(raised, 800);
    EXPECT_TRUE(write_mdx(raised) == write_mdx(old));
}

} // namespace
} // namespace diorama::warcraft::mdx::fixture
