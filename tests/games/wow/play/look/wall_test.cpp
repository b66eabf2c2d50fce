// Blend modes and shaders, on pixels.
#include "games/wow/play/look/house.hpp"

#include <glm/common.hpp>

#include <set>

namespace diorama::test {
namespace {

TEST(Walls, EachBlendModeMeetsTheBackgroundByItsFactors) {
    const glm::vec3 c{0.8F, 0.4F, 0.2F};
    const glm::vec3 d{0.2F, 0.4F, 0.6F};
    const float a = 0.4F;
    const glm::vec3 over = c * a + d * (1 - a);
    const std::vector<glm::vec3> expected{c,
                                          d,
                                          over,
                                          c * a + d,
                                          c * d,
                                          2.0F * c * d,
                                          c * d + d,
                                          c * (1 - a) + d,
                                          c * (1 - a),
                                          c * a,
                                          c + d,
                                          over,
                                          c * (1.0F - d) + d,
                                          c + d * (1 - a)};
    Renderer renderer = plain_renderer();
    for (std::uint32_t blend = 0; blend < expected.size(); ++blend) {
        House house;
        house.root.materials = {{0x1, 0, blend, house.add_texture({{204, 102, 51, 102}})}};
        Shown shown{house};
        shown.options.background = {d.r, d.g, d.b, 1};
        EXPECT_TRUE(near(shown.middle(renderer), rgba(expected[blend]))) << blend;
        EXPECT_EQ(shown.item(blend < 2 ? Pass::solid : Pass::blended).material.depth_write,
                  blend < 2);
    }
}

TEST(Walls, WithoutTheirTextureAreToldApartByTheWayThatTheyLook) {
    Renderer renderer = plain_renderer();
    std::set<Rgba> shades;
    for (const glm::vec3 normal : {glm::vec3{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}}) {
        House house;
        house.root.materials = {
            {.first_texture = House::add_name(house.root.texture_names, "gone.blp")}};
        house.groups[0].normals.assign(6, normal);
        shades.insert(Shown{house}.middle(renderer));
    }
    EXPECT_EQ(shades.size(), 4U);
}

TEST(Walls, OpaqueIgnoresTextureAlphaEvenOverATransparentBackground) {
    House house;
    house.root.materials = {{0x1, 0, 0, house.add_texture({{200, 100, 50, 0}})}};
    Shown shown{house};
    shown.options.background = {0, 0, 0, 0};
    Renderer renderer = plain_renderer();
    EXPECT_TRUE(near(shown.middle(renderer), {200, 100, 50, 255}));
}

TEST(Walls, EachShaderLightsItsDiffuseAndAddsItsGlow) {
    using glm::mix;
    const glm::vec3 a{0.8F, 0.4F, 0.2F};
    const glm::vec3 b{0.2F, 0.6F, 0.8F};
    const glm::vec3 c{0.6F, 0.2F, 1.0F};
    const float aa = 0.4F;
    const float ba = 0.6F;
    const float ca = 0.8F;
    const float w = 0.2F;
    const glm::vec3 m = mix(b, a, w);
    const glm::vec3 none{0};
    const std::map<std::uint32_t, std::pair<glm::vec3, glm::vec3>> shaders{
        {0, {a, none}},
        {1, {a, none}},
        {2, {a, none}},
        {3, {a, b * aa}},
        {4, {a, none}},
        {5, {a, a * aa * b}},
        {6, {mix(mix(a, b, ba), a, w), none}},
        {7, {m, m * mix(ba, aa, w) * c}},
        {8, {m, none}},
        {9, {a, b * ba * w}},
        {10, {a, none}},
        {11, {mix(mix(2.0F * a * b, c, ca * w), a, aa), none}},
        {12, {a, a * aa * b + c * ca * w}},
        {13, {m, none}},
        {14, {a, none}},
        {15, {mix(b * (1 - ba), a, w), b * ba * (1 - w)}},
        {16, {a, none}},
        {17, {mix(2.0F * a * b + c * ca * w, a, aa), none}},
        {18, {2.0F * c * mix(mix(a, b, ba), a, w), none}},
        {19, {mix(a, 2.0F * a * b, w), none}},
        {20, {2.0F * c * mix(mix(a, b, ba), a, ca), none}},
        {21, {a, none}},
        {22, {a, none}},
        {23, {b, b * ba * a}}};
    House house;
    house.groups[0].header.flags |= 0x1000000;
    house.groups[0].color_sets.push_back(House::colors({0, 0, 0, 51}));
    house.root.materials = {{.first_texture = house.add_texture({{204, 102, 51, 102}}),
                             .second_texture = house.add_texture({{51, 153, 204, 153}}),
                             .third_texture = house.add_texture({{153, 51, 255, 204}})}};
    Renderer renderer = plain_renderer();
    for (const auto& [shader, terms] : shaders) {
        house.root.materials[0].shader = shader;
        EXPECT_TRUE(near(Shown{house}.middle(renderer), rgba(terms.first * 0.5F + terms.second)))
            << shader;
    }
}

TEST(Walls, ShadersWithAnAlphaOfOneAreNotSeenThroughInAnyBlend) {
    Renderer renderer = plain_renderer();
    for (const std::uint32_t shader : {3, 4, 5, 13}) {
        for (const auto& [blend, expected] :
             std::map<std::uint32_t, Rgba>{{1, red}, {2, red}, {3, {255, 0, 255, 255}}}) {
            House house;
            house.root.materials = {{0x1, shader, blend, house.add_texture({{255, 0, 0, 0}})}};
            house.root.materials[0].second_texture = house.add_texture({black});
            Shown shown{house};
            shown.options.background = {0, 0, 1, 1};
            EXPECT_TRUE(near(shown.middle(renderer), expected)) << shader << " in " << blend;
        }
    }
}

TEST(Walls, TheSecondTextureTakesTheSecondUvSetOrElseTheFirst) {
    House house;
    house.root.materials[0] = {.flags = 0x1,
                               .shader = 6,
                               .first_texture = house.add_texture({blue}),
                               .second_texture = house.add_texture({red, green})};
    wmo::Group& room = house.groups[0];
    room.header.flags |= 0x1000000;
    room.color_sets.push_back(House::colors({0, 0, 0, 0}));
    room.uv_sets = {std::vector<glm::vec2>(6, {0.25F, 0.5F})};
    Renderer renderer = plain_renderer();
    EXPECT_TRUE(near(Shown{house}.middle(renderer), red));
    room.uv_sets.emplace_back(6, glm::vec2{0.75F, 0.5F});
    EXPECT_TRUE(near(Shown{house}.middle(renderer), green));
    house.root.materials[0].shader = 5;
    EXPECT_EQ(Shown{house}.item().material.layers.value().second_from, UvSource::sphere);
}

TEST(Walls, FlagsTurnOffLightFogCullingAndRepeats) {
    House house;
    const auto switches = [&](std::uint32_t flags) {
        house.root.materials[0].flags = flags;
        const Material made = Shown{house}.item().material;
        return std::array{made.lit, made.fogged, made.two_sided, made.base.repeat_u,
                          made.base.repeat_v};
    };
    EXPECT_THAT(switches(0), ElementsAre(true, true, false, true, true));
    EXPECT_THAT(switches(0x45), ElementsAre(false, true, true, false, true));
    EXPECT_THAT(switches(0x82), ElementsAre(true, false, false, true, false));
}

TEST(Walls, ASpareTextureSlotIsNotRead) {
    House house;
    house.root.materials[0].second_texture = House::add_name(house.root.texture_names, "no.blp");
    EXPECT_THAT(codes(Shown{house}.warnings()), IsEmpty());
    house.root.materials[0].shader = 6;
    EXPECT_THAT(codes(Shown{house}.warnings()), ElementsAre("texture-missing"));
}

TEST(Walls, TexturesScrollByTheClock) {
    House house;
    house.root.scrolls = {{glm::vec2{0.5F, 0.25F}, glm::vec2{0}}};
    EXPECT_TRUE(near(Shown{house}.at(500ms).item().material.uv.offset, {0.25F, 0.125F}));
}

TEST(Walls, WideIndicesAndMaterialsAreDrawn) {
    House house;
    house.root.materials.resize(301);
    house.root.materials[300] = {0x1, 0, 0, house.add_texture({green})};
    wmo::Group& room = house.groups[0];
    room.positions.insert(room.positions.begin(), 70'000, glm::vec3{0});
    room.indices.clear();
    room.wide_indices = {70'000, 70'001, 70'002, 70'000, 70'002, 70'003};
    room.batches[0].flags = 0x2;
    room.batches[0].bounds[5] = 300;
    Renderer renderer = plain_renderer();
    EXPECT_TRUE(near(Shown{house}.middle(renderer), green));
}

TEST(Walls, TrianglesWithMissingCornersAreLeftOutWithAWarning) {
    House house;
    house.groups[0].indices[4] = 99;
    Shown shown{house};
    EXPECT_THAT(codes(shown.warnings()), ElementsAre("bad-batch"));
    const View& view = shown.view();
    EXPECT_EQ(triangle_count(view, view.items(Pass::solid).at(0)), 1U);
}

} // namespace
} // namespace diorama::test
