#include "frame/sheets.hpp"
#include "support/playing.hpp"

namespace diorama::test {
namespace {

/// How many of the 40 by 40 pixels in the middle of the picture are drawn on.
int covered_pixels(const Image& picture) {
    int covered = 0;
    for (int i = 0; i < 40 * 40; ++i) {
        covered += pixel(picture, 12 + i % 40, 12 + i / 40) == black ? 0 : 1;
    }
    return covered;
}

int covered_by_card(std::string_view filter, const std::string& nodes = {}) {
    return covered_pixels(
        Playing{textures({"gone.blp"}) + materials({layer(filter, 0)}) + quad(0, 0, 32) + nodes}
            .picture());
}

TEST(MissingTexture, OfACutOutCardLeavesGaps) {
    EXPECT_EQ(covered_by_card("None"), 1600);
    EXPECT_GT(covered_by_card("Transparent"), 800);
    EXPECT_LT(covered_by_card("Transparent"), 1450);
}

TEST(MissingTexture, LeavesNoGapsInAFigure) {
    std::string bones;
    for (int i = 0; i < 20; ++i) {
        bones += "Bone \"limb\" { ObjectId " + std::to_string(i) + ", }";
    }
    EXPECT_EQ(covered_by_card("Transparent", bones), 1600);
}

TEST(MissingTexture, ClosedBodyIsNoCardButACardWithABackIs) {
    Mesh mesh;
    for (const Vec3 corner : {Vec3{0, 0, 0}, Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
        mesh.vertices.push_back({.position = corner});
    }
    mesh.indices = {0, 1, 2, 0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    EXPECT_TRUE(frame::is_mostly_sheets({&mesh, 0, 6}));
    EXPECT_FALSE(frame::is_mostly_sheets({&mesh, 3, 12}));

    mesh.vertices[3].position = {1, 1, 0};
    mesh.indices = {0, 1, 3, 0, 3, 2, 0, 2, 1, 1, 2, 3}; // Its back is cut the other way.
    EXPECT_TRUE(frame::is_mostly_sheets({&mesh, 0, 12}));
}

TEST(Popcorn, StandInRunsWhereItsGuideSaysAndOnlyWhenAsked) {
    const std::string torch = R"(ParticleEmitterPopcorn "torch" { ObjectId 0,
        Path "Fire.pkfx", AnimVisibilityGuide "Always=on, death = off", })";
    EXPECT_TRUE(Playing{torch}.at(500ms).sprites().empty());

    Playing standing{torch, {.options = {.stand_ins = true}}};
    EXPECT_NEAR(standing.at(500ms).sprites().size(), 12, 1);
    EXPECT_EQ(standing.items(Pass::blended).at(0).source.kind, "popcorn");

    Playing dying{torch, {.options = {.stand_ins = true}}};
    EXPECT_TRUE(dying.play("Death").at(500ms).sprites().empty());
}

} // namespace
} // namespace diorama::test
