#include "studio.hpp"

namespace diorama::test {
namespace {

/// On the floor, from a lamp above the origin.
float closed_form(float intensity, float height, glm::vec3 point) {
    return intensity * height / std::pow(glm::distance(point, {0, 0, height}), 3.0F);
}

TEST(BakedLight, APointLightOverAPlaneIsWithinThreePercentOfTheClosedForm) {
    Studio studio;
    studio.add_floor(16);
    studio.add_lamp({0, 0, 3}, 16);
    const Lit lit{studio};
    for (const glm::vec3 point : {glm::vec3{0}, {1, 0, 0}, {-1.5F, 1, 0}, {0.5F, -2.5F, 0}}) {
        const float expected = closed_form(16, 3, point);
        EXPECT_NEAR(lit.light_at(point).g / expected, 1, 0.03);
        EXPECT_NEAR(lit.light_at(point, upward, false).g / expected, 1, 0.03);
    }
}

TEST(BakedLight, AClosedGlowingRoomIsWithinThreePercentOfTheClosedForm) {
    Studio studio;
    studio.add_box({0, 0, 0}, {4, 3, 2}, true);
    studio.sources->emissions = {{Studio::grey, glm::vec3{0.8F}}};
    const auto expect_everywhere = [&](int bounces, float expected) {
        studio.settings.bounces = bounces;
        const Lit lit{studio};
        for (const glm::vec3 point : {glm::vec3{2, 1.5F, 0}, {0.5F, 1, 0}, {0.03F, 0.03F, 0}}) {
            EXPECT_NEAR(lit.light_at(point).g / expected, 1, 0.03) << bounces << " at " << point.x;
            EXPECT_NEAR(lit.light_at(point, upward, false).g / expected, 1, 0.03) << bounces;
        }
    };
    expect_everywhere(64, 0.8F / (1 - 0.5F));
    expect_everywhere(1, 0.8F * 1.5F);
    expect_everywhere(0, 0.8F);
}

TEST(BakedLight, ACornellBoxHasSoftShadowsAndColouredBounceLight) {
    Studio studio;
    const std::uint8_t left = studio.add_material({{220, 30, 30, 255}});
    const std::uint8_t right = studio.add_material({{30, 220, 30, 255}});
    const std::uint8_t lamp = studio.add_material({white});
    studio.add_box({-2, -2, 0}, {2, 2, 4}, true, {left, right});
    studio.add_quad({-0.5F, -0.5F, 3.99F}, north, east, lamp);
    studio.add_box({-0.6F, -2, 1.9F}, {0.6F, 0, 2}, false);
    studio.sources->emissions = {{lamp, glm::vec3{40}}};
    const Lit lit{studio};

    const glm::vec3 by_red = lit.light_at({-1.9F, 1, 0});
    const glm::vec3 by_green = lit.light_at({1.9F, 1, 0});
    EXPECT_GT(by_red.r, 1.15F * by_red.g);
    EXPECT_GT(by_green.g, 1.15F * by_green.r);
    // The shelf's edge hides the lamp bit by bit, from y = 0.5 to -0.5.
    studio.settings.bounces = 0;
    const Lit direct{studio};
    const float whole = 40 / (core::pi * 16 + 1);
    for (const float y : {-0.7F, -0.25F, 0.0F, 0.25F, 0.7F}) {
        EXPECT_NEAR(direct.light_at({0, y, 0}).b / whole, std::clamp(0.5F + y, 0.0F, 1.0F), 0.08)
            << y;
    }
}

TEST(BakedLight, NothingLeaksPastAWallWithNoThickness) {
    for (const bool two_sided : {false, true}) {
        Studio studio;
        studio.settings.daylight = true;
        studio.house.root.materials[0].flags = two_sided ? wmo::Material::two_sided : 0;
        studio.add_box({0, 0, 0}, {2, 2, 2}, true);
        studio.add_box({2, 0, 0}, {4, 2, 2}, true);
        studio.add_lamp({1.95F, 1, 1}, 1);
        const Lit lit{studio};
        EXPECT_GT(lit.light_at({1.98F, 1, 0}).g, 0.5F);
        EXPECT_EQ(lit.light_at({2.02F, 1, 0}), glm::vec3{0}) << two_sided;
        EXPECT_EQ(lit.light_at({3.98F, 0.02F, 2}, -upward), glm::vec3{0}) << two_sided;
    }
}

TEST(BakedLight, NoDarknessCreepsOutFromUnderAPillar) {
    for (const bool two_sided : {false, true}) {
        Studio studio;
        studio.house.root.materials[0].flags = two_sided ? wmo::Material::two_sided : 0;
        studio.settings = {.bounces = 0, .texel_size = 0.25F, .daylight = false};
        studio.add_floor(8);
        studio.add_box({0.9F, -0.4F, -1}, {1.7F, 0.4F, 1}, false);
        studio.add_lamp({0, 0, 6}, 36);
        const Lit lit{studio};
        const glm::vec3 foot{0.88F, 0, 0};
        EXPECT_NEAR(lit.light_at(foot).g / closed_form(36, 6, foot), 1, 0.06) << two_sided;
        // The vertex at (1, 0, 0) is inside the pillar.
        EXPECT_TRUE(two_sided || lit.light_at(foot, upward, false).g > 0.7F);
    }
}

TEST(BakedLight, EachSideOfATwoSidedFaceHasItsOwnLight) {
    Studio studio;
    studio.house.root.materials[0].flags = wmo::Material::two_sided;
    studio.add_floor();
    studio.add_lamp({0, 0, 2}, 4);
    studio.add_lamp({0, 0, -2}, 1);
    const Lit lit{studio};
    EXPECT_NEAR(lit.light_at({0, 0, 0}).g, 1, 0.03);
    EXPECT_NEAR(lit.light_at({0, 0, 0}, -upward).g, 0.25, 0.02);
}

TEST(BakedLight, OnlyWhatIsSeenCastsAShadow) {
    Studio studio;
    studio.settings.bounces = 0;
    studio.add_floor();
    const std::uint8_t grating = studio.add_material({{9, 9, 9, 0}, {9, 9, 9, 255}}, 0, 1);
    studio.add_quad({-2, 0, 2}, {4, 0, 0}, {0, 2, 0}, grating);
    studio.add_quad({-2, -2, 2}, {2, 0, 0}, {0, 2, 0}, wmo::Face::invisible);
    studio.add_quad({0, -2, 2}, {2, 0, 0}, {0, 2, 0}, studio.add_material({white}, 0, 3));
    studio.add_lamp({0, 0, 10}, 100);
    const Lit lit{studio};
    EXPECT_EQ(lit.light_at({1, 1, 0}).g, 0);
    for (const glm::vec3 point : {glm::vec3{-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}}) {
        EXPECT_NEAR(lit.light_at(point).g, closed_form(100, 10, point), 0.03);
    }
}

TEST(BakedLight, ASpotKeepsToItsConeAndALampToItsRange) {
    Studio studio;
    studio.add_floor();
    studio.settings.exposure = 1;
    studio.sources->lights = {{.kind = LightSource::Kind::spot,
                               .position = {-2, 0, 2},
                               .intensity = 2,
                               .inner_degrees = 20,
                               .outer_degrees = 30},
                              {.position = {3, 0, 1}, .range = 2}};
    const Lit lit{studio};
    EXPECT_NEAR(lit.light_at({-2, 0, 0}).g, 1, 0.03);
    EXPECT_EQ(lit.light_at({-2, 1.6F, 0}).g, 0);
    EXPECT_NEAR(lit.light_at({3, 0, 0}).g, 2 * (1 - 1.0 / 16), 0.08);
    EXPECT_EQ(lit.light_at({3, 2.2F, 0}).g, 0);
}

TEST(BakedLight, TheSunFallsThroughASkylightAndAPortalDoesNotChangeTheSky) {
    Studio studio;
    studio.settings.daylight = true;
    studio.settings.fill = false;
    studio.settings.sun = {0, 45};
    studio.add_box({-3, -1, 0}, {1, 1, 2}, true, {0, 0, 0, 0, 0, wmo::Face::invisible});
    studio.add_quad({-3, -1, 2}, {0, 2, 0}, {3, 0, 0});
    const Lit open{studio};
    EXPECT_GT(open.light_at({-1.5F, 0, 0}).r, open.light_at({0.5F, 0, 0}).r + 0.7F);

    studio.house.add_room(wmo::group_flag::exterior).batches.clear();
    wmo::Root& root = studio.house.root;
    root.portal_corners = {{0, -1, 2}, {1, -1, 2}, {1, 1, 2}, {0, 1, 2}};
    root.portals = {{0, 4, {0, 0, 1, -2}}};
    root.portal_references = {{0, 1, -1}, {0, 0, 1}};
    const Lit with_portal{studio};
    EXPECT_NE(with_portal.baked.tally.rays, open.baked.tally.rays);
    EXPECT_NEAR(with_portal.light_at({0.5F, 0, 0}).b / open.light_at({0.5F, 0, 0}).b, 1, 0.12);
}

TEST(BakedLight, ChartsMeetWithoutASeam) {
    Studio studio;
    // Faces that differ in their sides never share a chart.
    const Rgba grey{Studio::grey_level, Studio::grey_level, Studio::grey_level, 255};
    studio.add_quad({-3.3F, -2, 0}, {3.3F, 0, 0}, {0, 4, 0});
    studio.add_quad({0, -2, 0}, {2, 1.3F, 0}, {0, 4, 0},
                    studio.add_material({grey}, wmo::Material::two_sided));
    studio.settings.texel_size = 0.4F;
    studio.add_lamp({0.4F, 0, 1}, 1.5F);
    const Lit lit{studio};
    for (const float y : {-0.9F, -0.3F, 0.1F, 0.7F}) {
        EXPECT_NEAR(lit.light_at({-0.004F, y, 0}).g / lit.light_at({0.004F, y, 0}).g, 1, 0.05) << y;
    }
}

} // namespace
} // namespace diorama::test
