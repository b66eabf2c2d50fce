#include "support/playing.hpp"

namespace diorama::test {
namespace {

/// A parent that moves, turns and doubles; a child with these flags; and a tip one unit further.
std::pair<Vec3, Vec3> child_and_tip(const std::string& flags) {
    const Playing playing{R"(Bone "parent" { )" + track("Translation", "Linear, 0: { 100, 0, 0 }") +
                          quarter_turned() + track("Scaling", "Linear, 0: { 2, 2, 2 }") +
                          R"(} Bone "child" { Parent 0, )" + flags + R"(} Bone "tip" { Parent 1, }
        PivotPoints 3 { { 0, 0, 0 }, { 10, 0, 0 }, { 11, 0, 0 }, })"};
    return {playing.node(1), playing.node(2)};
}

FrameOptions seen_from(Vec3 eye) {
    return {.camera = {.eye = eye, .target = {}}};
}

Mat4 billboard(const std::string& fields, Vec3 eye) {
    return Playing{R"(Bone "b" { )" + fields + "}"}.view(seen_from(eye)).bones.at(0);
}

/// Six bones, of which bone i has moved 10 i along X, and a quad with these fields.
Playing skinned(const std::string& fields) {
    std::string blocks = quad(0, 0, 10, fields);
    for (int i = 0; i < 6; ++i) {
        blocks += R"(Bone "b" { )" +
                  track("Translation", "Linear, 0: { " + std::to_string(10 * i) + ", 0, 0 }") + "}";
    }
    return Playing{blocks};
}

TEST(Nodes, TurnAndScaleAboutTheirPivot) {
    const Playing playing{R"(Bone "a" { )" + quarter_turned() +
                          track("Scaling", "Linear, 0: { 3, 1, 1 }") + R"(} Bone "b" { Parent 0, }
        PivotPoints 2 { { 5, 0, 0 }, { 6, 0, 0 }, })"};
    EXPECT_TRUE(near(playing.node(0), {5, 0, 0}));
    EXPECT_TRUE(near(playing.node(1), {5, 3, 0}));
}

TEST(Nodes, InheritAllButWhatTheirFlagsRefuse) {
    const std::vector<std::tuple<std::string, Vec3, Vec3>> cases{
        {"", {100, 20, 0}, {100, 22, 0}},
        {"DontInherit { Translation },", {0, 20, 0}, {0, 22, 0}},
        {"DontInherit { Rotation },", {100, 20, 0}, {102, 20, 0}},
        {"DontInherit { Scaling },", {100, 20, 0}, {100, 21, 0}},
        {"DontInheritRotation, DontInheritScaling, " + quarter_turned(),
         {100, 20, 0},
         {101, 20, 0}},
        {"DontInheritTranslation, DontInheritRotation, DontInheritScaling,",
         {10, 0, 0},
         {11, 0, 0}},
    };
    for (const auto& [flags, child, tip] : cases) {
        EXPECT_TRUE(near(child_and_tip(flags).first, child)) << flags;
        EXPECT_TRUE(near(child_and_tip(flags).second, tip)) << flags;
    }
}

TEST(Nodes, ParentMayComeAfterItsChild) {
    Playing playing{R"(Bone "child" { Parent 1, } Helper "parent" { )" + sliding() + "}"};
    EXPECT_TRUE(near(playing.at(300ms).node(0), {0, 30, 0}));
}

TEST(Nodes, CyclesAndMissingParentsBecomeRoots) {
    Playing playing{R"(Bone "a" { Parent 1, )" + sliding() + R"(} Bone "b" { Parent 0, }
        Bone "self" { Parent 2, )" +
                    sliding() + R"(} Bone "lost" { Parent 77, )" + sliding() + "}"};
    for (const std::size_t node : {0, 2, 3}) {
        EXPECT_TRUE(near(playing.at(300ms).node(node), {0, 30, 0})) << node;
    }
    EXPECT_THAT(playing.warnings(), testing::ElementsAre("bad-parent"));
}

TEST(Billboards, FaceTheViewerUprightAndKeepTheirScale) {
    const Mat4 bone =
        billboard("Billboarded, " + track("Scaling", "Linear, 0: { 2, 2, 2 }"), {0, 600, 800});
    EXPECT_TRUE(near(column(bone, 0), {0, 1.2F, 1.6F}));
    EXPECT_TRUE(near(column(bone, 2), {0, -1.6F, 1.2F}));
}

TEST(Billboards, LockedOnesSpinAboutTheirAxisAlone) {
    constexpr Vec3 eye{480, 360, 800};
    EXPECT_TRUE(near(column(billboard("BillboardedLockZ,", eye), 0), {0.8F, 0.6F, 0}));
    EXPECT_TRUE(near(column(billboard("BillboardedLockZ,", eye), 2), {0, 0, 1}));
    EXPECT_TRUE(near(column(billboard("BillboardedLockY,", eye), 0), {0.5145F, 0, 0.8575F}));
    EXPECT_TRUE(near(column(billboard("BillboardedLockY,", eye), 1), {0, 1, 0}));
    EXPECT_TRUE(near(column(billboard("BillboardedLockX,", eye), 1), {0, 0.4104F, 0.9119F}));
    EXPECT_TRUE(near(column(billboard("BillboardedLockX,", eye), 0), {1, 0, 0}));
}

TEST(Billboards, PassTheirTurnToChildrenHoweverTheInstanceStands) {
    Playing playing{R"(Bone "b" { Billboarded, } Bone "child" { Parent 0, })" +
                        quad(0, 0, 10, bound_to("1")),
                    {.instance = {.transform = placement({}, 70, 2)}}};
    EXPECT_TRUE(near(playing.corners(Pass::solid).at(0).position, {0, -20, 20}));
}

TEST(Billboards, CameraAnchoredNodeMovesTowardsTheEye) {
    const Mat4 bone = billboard(
        "CameraAnchored, " + track("Translation", "Linear, 0: { 50, 0, 0 }"), {0, 600, 800});
    EXPECT_TRUE(near(column(bone, 3), {0, 30, 40}));
}

TEST(Skin, GroupOfAnySizeIsThePlainAverage) {
    EXPECT_NEAR(skinned(bound_to("3")).corners(Pass::solid).at(0).position.x, 30, 1e-3);
    EXPECT_NEAR(skinned(bound_to("1, 2, 4, 5")).corners(Pass::solid).at(0).position.x, 30, 1e-3);
    EXPECT_NEAR(
        skinned(bound_to("0, 1, 2, 3, 4, 5, 5, 5, 5, 5")).corners(Pass::solid).at(0).position.x, 35,
        1e-3);
}

TEST(Skin, WeightsOverrideGroups) {
    const std::string row = "1, 2, 0, 0, 51, 204, 0, 0, ";
    Playing playing = skinned(bound_to("5") + " SkinWeights 4 { " + row + row + row + row + "}");
    EXPECT_NEAR(playing.corners(Pass::solid).at(0).position.x, 18, 1e-3);
}

TEST(Skin, VerticesOfABadGroupStayStillWithOneWarning) {
    Playing playing =
        skinned("VertexGroup { 0, 255, 1, 0, } Groups 2 2 { Matrices { 3 }, Matrices { 77 }, }");
    const std::vector<LooseVertex> corners = playing.corners(Pass::solid);
    EXPECT_TRUE(near(corners.at(0).position, {30, -10, 10}));
    EXPECT_TRUE(near(corners.at(1).position, {0, -10, -10}));
    EXPECT_TRUE(near(corners.at(2).position, {0, 10, -10}));
    EXPECT_THAT(playing.warnings(), testing::ElementsAre("unbound-vertices"));
}

TEST(Skin, BonesMoveOnWhileTheirGeosetIsHidden) {
    Playing playing{quad(0) + R"(GeosetAnim { static Alpha 0, GeosetId 0, }
        Bone "wing" { GeosetId 0, GeosetAnimId 0, )" +
                    sliding() + "}"};
    EXPECT_TRUE(near(playing.at(300ms).node(0), {0, 30, 0}));
}

} // namespace
} // namespace diorama::test
