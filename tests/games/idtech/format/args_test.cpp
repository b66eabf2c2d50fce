#include "diorama/args.hpp"

#include "support/check.hpp"

namespace diorama {
namespace {

TEST(Args, KeyKeepsItsPlaceAndSpellingAndCopiesStandAlone) {
    Args args{{"Target2", "a"}, {"", "ignored"}, {"other", ""}, {"targetname", "b"}};
    const Args copy = args;
    args.set("TARGET2", "c");
    ASSERT_EQ(args.all().size(), 3);
    EXPECT_EQ(args.all()[0]->key, "Target2");
    EXPECT_EQ(args.text("target2"), "c");
    EXPECT_EQ(copy.text("target2"), "a");
    EXPECT_EQ(args.with_prefix("TARGET").size(), 2);
    EXPECT_EQ(args.text("other", "fallback"), "");
}

TEST(Args, NumbersAreReadAsFarAsTheyGo) {
    const Args args{{"half", "0.5"}, {"word", "true"}, {"pair", " +3 -4x 5"}};
    EXPECT_FALSE(args.flag("half", true));
    EXPECT_FALSE(args.flag("word", true));
    EXPECT_TRUE(args.flag("absent", true));
    EXPECT_EQ(args.number("word", 9), 0);
    EXPECT_EQ(args.integer("pair"), 3);
    EXPECT_EQ(args.vector("pair", {9, 9, 9}), (Vec3{3, -4, 0}));
}

TEST(Args, WhatIsCoveredOrLosesAsADefaultIsRemembered) {
    Args args;
    args.set("hp", "1", "first");
    args.cover("hp", "2", "second");
    args.add_default(std::make_shared<Arg>(Arg{"HP", "0", "parent"}));
    const Arg& arg = *args.find("hp");
    EXPECT_EQ(arg.value, "2");
    EXPECT_EQ(arg.hidden->origin, "first");
    EXPECT_EQ(arg.hidden->hidden->origin, "parent");
}

} // namespace
} // namespace diorama
