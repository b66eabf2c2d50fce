#include "support/playing.hpp"

namespace diorama::test {
namespace {

/// A ribbon from 3 above to 1 below its node, which moves up by 100 a second.
std::string ribbon(const std::string& fields) {
    return R"(RibbonEmitter "trail" { static HeightAbove 3, static HeightBelow 1, EmissionRate 10,
        LifeSpan 0.5, MaterialID 0, )" +
           track("Translation", "Linear, 0: { 0, 0, 0 }, 1000: { 0, 0, 100 }") + fields + "}";
}

TEST(Ribbons, ReachFromTheNodeBackOverTheirLife) {
    Playing playing{ribbon("")};
    EXPECT_TRUE(near(box_around(playing.at(250ms).corners(Pass::solid)), {{0, -1, 0}, {0, 3, 25}}));
    EXPECT_TRUE(near(pixel(playing.picture(), 33, 20), white));
    EXPECT_TRUE(
        near(box_around(playing.at(830ms).corners(Pass::solid)), {{0, -1, 33}, {0, 3, 83}}));
}

TEST(Ribbons, URunsWithAgeAndVFromTopToBottomOfTheCell) {
    Playing playing{
        ribbon("Rows 2, Columns 2, " + track("TextureSlot", "DontInterp, 0: 0, 800: 3"))};
    const std::vector<LooseVertex> corners = playing.at(830ms).corners(Pass::solid);
    ASSERT_EQ(corners.size(), 6 * 6);
    for (const LooseVertex& corner : corners) {
        EXPECT_TRUE(near(
            corner.uv, {0.5F + (83 - corner.position.z) / 100, corner.position.y > 0 ? 0.5F : 1}));
    }
}

TEST(Ribbons, SinkByGravityTimesAgeSquared) {
    EXPECT_NEAR(box_around(Playing{ribbon("Gravity 40,")}.at(830ms).corners(Pass::solid)).minimum.z,
                23, 0.01);
}

TEST(Ribbons, LiveAQuarterOfASecondAtLeast) {
    EXPECT_NEAR(box_around(Playing{ribbon("LifeSpan 0,")}.at(830ms).corners(Pass::solid)).minimum.z,
                58, 0.01);
}

TEST(Ribbons, TakeTheColourOfNowAndTheirMaterialsFirstLayer) {
    Playing playing{
        materials({layer("Additive", 0) + layer("None", 0)}) +
        ribbon(track("Alpha", "Linear, 0: 1, 1000: 0") + track("Color", "Linear, 0: { 0, 0, 1 }"))};
    const Material material = playing.at(250ms).items(Pass::blended).at(0).material;
    EXPECT_TRUE(near(material.color, {1, 0, 0, 0.75F}));
    EXPECT_EQ(material.blend, Blend::additive);
    EXPECT_TRUE(material.two_sided);
}

TEST(Ribbons, StayWholeAcrossAChangeOfSequence) {
    Playing playing{ribbon("")};
    must(playing.at(250ms).stage.play(playing.id, {.offset = 250ms}));
    const std::vector<LooseVertex> corners = playing.at(280ms).corners(Pass::solid);
    ASSERT_EQ(corners.size(), 3 * 6);
    EXPECT_TRUE(near(box_around({corners.end() - 6, corners.end()}), {{0, -1, 20}, {0, 3, 28}}));
}

TEST(Ribbons, AgeOutWhenHiddenAndDoNotBridgeTheGap) {
    Playing playing{
        ribbon("LifeSpan 2, " + track("Visibility", "DontInterp, 0: 1, 250: 0, 600: 1"))};
    EXPECT_NEAR(box_around(playing.at(500ms).corners(Pass::solid)).maximum.z, 20, 0.01);
    const std::vector<LooseVertex> corners = playing.at(850ms).corners(Pass::solid);
    EXPECT_NEAR(box_around(corners).maximum.z, 85, 0.01);
    for (auto first = corners.begin(); first != corners.end(); first += 3) {
        const Box box = box_around({first, first + 3});
        EXPECT_LT(box.maximum.z - box.minimum.z, 10.1);
    }
}

} // namespace
} // namespace diorama::test
