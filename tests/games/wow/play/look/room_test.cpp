// The light, fog, liquids and sky of rooms.
#include "games/wow/play/look/house.hpp"

namespace diorama::test {
namespace {

/// A lit wall shows the ambient and twice the prepared colour, times this grey of 0.4.
Rgba grey_wall(House house) {
    house.root.materials[0].first_texture = house.add_texture({{102, 102, 102, 255}});
    Renderer renderer = plain_renderer();
    return Shown{house}.middle(renderer);
}

Rgba light_of_vertex(const House& house, std::size_t index) {
    Shown shown{house};
    const auto [r, g, b, a] = shown.view().parts.at(0).mesh->vertices.at(index).light;
    return {r, g, b, a};
}

House stored_as(const Rgba& color, std::uint16_t header_flags) {
    House house;
    house.root.header.flags = header_flags;
    house.root.header.ambient = {50, 50, 50, 255};
    house.groups[0].color_sets = {House::colors(color)};
    return house;
}

TEST(RoomLighting, TheAmbientIsNotCountedTwiceAndIsTheLeastLight) {
    EXPECT_TRUE(near(grey_wall(stored_as({200, 100, 0, 0}, 0)), {80, 40, 20, 255}));
}

TEST(RoomLighting, UnifiedLightingAddsTheAmbient) {
    EXPECT_TRUE(near(grey_wall(stored_as({200, 100, 0, 0}, 0x2)), {100, 60, 20, 255}));
}

TEST(RoomLighting, FinalColorsAreNeitherHalvedNorBoosted) {
    EXPECT_TRUE(near(grey_wall(stored_as({200, 100, 0, 64}, 0x8)), {180, 100, 20, 255}));
}

TEST(RoomLighting, AlphaBoostsAFireplacePastWhite) {
    EXPECT_TRUE(near(grey_wall(stored_as({200, 100, 50, 64}, 0)), {160, 80, 40, 255}));
}

TEST(RoomLighting, AWeightSetAloneIsNotLight) {
    House house = stored_as({255, 0, 0, 51}, 0);
    house.groups[0].header.flags = 0x1002000;
    EXPECT_TRUE(near(grey_wall(house), {122, 122, 122, 255}));
    EXPECT_FLOAT_EQ(Shown{house}.view().parts.at(0).mesh->vertices[0].layer_weight, 0.2F);
}

TEST(RoomLighting, AGroupsOwnAmbientReplacesTheRootsUnlessItIsAllOnes) {
    House house = stored_as({0, 0, 0, 0}, 0x2);
    house.root.ambients = {{.colors = {{{0, 100, 0, 255}}}}};
    house.groups[0].ambient = {{0, 0, 200, 255}};
    EXPECT_TRUE(near(grey_wall(house), {80, 0, 0, 255}));
    house.groups[0].ambient = {{255, 255, 255, 255}};
    EXPECT_TRUE(near(grey_wall(house), {0, 40, 0, 255}));
}

TEST(RoomLighting, OnlyExteriorGroupsGetDaylight) {
    for (const auto& [flags, daylight] :
         std::map<std::uint32_t, int>{{0x2000, 0}, {0x8, 255}, {0x2040, 255}, {0, 255}}) {
        House house;
        house.groups[0].header.flags = flags;
        EXPECT_EQ(light_of_vertex(house, 0)[3], daylight) << flags;
    }
}

/// Its one batch is a transition, and a door fills the side at y = 10. Vertex 1 is in the door,
/// vertex 2 three yards inside, and vertex 0 twenty.
House with_door(std::uint32_t flags_beyond) {
    House house;
    house.root.header.flags = 0;
    house.add_room(flags_beyond).batches.clear();
    house.root.portal_corners = {{-1, 10, -11}, {-1, 10, 11}, {20, 10, 11}, {20, 10, -11}};
    house.root.portals = {{0, 4, {0, 1, 0, -10}}};
    house.root.portal_references = {{0, 1, -1}, {0, 0, 1}};
    house.groups[0].header.portal_reference_count = 1;
    house.groups[1].header.first_portal_reference = 1;
    house.groups[1].header.portal_reference_count = 1;
    house.groups[0].header.transition_batches = 1;
    house.groups[0].positions[2].y = 7;
    house.groups[0].color_sets = {House::colors({100, 100, 100, 51})};
    return house;
}

TEST(RoomLighting, TransitionVerticesFadeToDaylightWithinSixYardsOfAnOuterDoor) {
    const House house = with_door(0x8);
    EXPECT_TRUE(near(light_of_vertex(house, 0), {40, 40, 40, 0}));
    EXPECT_TRUE(near(light_of_vertex(house, 2), {84, 84, 84, 128}));
    EXPECT_TRUE(near(light_of_vertex(house, 1), {127, 127, 127, 255}));
    EXPECT_TRUE(
        near(light_of_vertex(house, 5), {90, 90, 90, 0})); // In the door, but no transition.
}

TEST(RoomLighting, AnInnerDoorLetsNoDaylightIn) {
    EXPECT_TRUE(near(light_of_vertex(with_door(0x2000), 1), {40, 40, 40, 0}));
}

TEST(RoomLighting, WithoutTheFadeATransitionKeepsItsStoredAlpha) {
    House house = with_door(0x8);
    house.root.header.flags = 0x1;
    EXPECT_TRUE(near(light_of_vertex(house, 1), {40, 40, 40, 51}));
}

/// Three tiles by three of liquid at height 0, over the middle of the room. The first is dry.
House with_pool(std::uint32_t liquid, int tile = 0) {
    House house;
    const std::string bytes = pack(4, 4, 3, 3, 4.0F, -6.0F, 0.0F, shorts(0)) + record(128, {}) +
                              octets(15) + std::string(8, static_cast<char>(tile));
    house.groups[0].liquid.assign(bytes.begin(), bytes.end());
    house.groups[0].header.liquid = liquid;
    return house;
}

House with_fog(House house) {
    house.root.fogs = {{}, {0, {10, 0, 5}, 11, 12, {20, 0, {0, 0, 255}}, {8, -0.5F, {255, 0, 0}}}};
    house.groups[0].header.fogs = {0, 1, 0, 0};
    return house;
}

TEST(RoomFog, IsLinearAndHoldsOnlyInItsRoomAndItsRadius) {
    House house = with_fog({});
    house.root.materials = {{0x1, 0, 0, house.add_texture({green})}};
    Shown shown{house};
    EXPECT_FALSE(shown.view().fog);
    EXPECT_FALSE(shown.from({19, 9, -9}).view().fog);
    // Fog is worked out at the corners, which are 15 yards from here.
    Renderer renderer = plain_renderer();
    EXPECT_TRUE(near(shown.from({5, 0, 0}).middle(renderer), {191, 64, 0, 255}));
}

TEST(RoomFog, UnderWaterTakesTheSecondBand) {
    Shown shown{with_fog(with_pool(0))};
    EXPECT_EQ(shown.from({10, 0, 1}).view().fog.value().end, 20);
    const Fog fog = shown.from({10, 0, -1}).view().fog.value();
    EXPECT_THAT((std::array{fog.start, fog.end, fog.color.r, fog.color.b}),
                ElementsAre(-4, 8, 0, 1));
    EXPECT_EQ(shown.from({5, -5, -1}).view().fog.value().end, 20); // Under the dry tile.
}

TEST(Liquids, CoverTheirWetTiles) {
    Shown shown{with_pool(0)};
    const View& view = shown.view();
    EXPECT_EQ(triangle_count(view, view.items(Pass::water).at(0)), 16U);
    EXPECT_TRUE(near(view.parts.at(0).mesh->bounds, {{4, -6, 0}, {16.5F, 6.5F, 0}}));
}

TEST(Liquids, EachKindHasOneLookHoweverItIsNamed) {
    const auto look = [](House house, std::uint16_t header_flags = 0) {
        house.root.header.flags = header_flags;
        return Shown{house}.item(Pass::water).material.color;
    };
    const std::array kinds{look(with_pool(0)), look(with_pool(1)), look(with_pool(2)),
                           look(with_pool(3))};
    const auto [water, ocean, magma, slime] = kinds;
    EXPECT_TRUE(water.b > water.r && water.a < 1);
    EXPECT_TRUE(ocean.b > ocean.r && ocean != water);
    EXPECT_TRUE(magma.r > magma.g && magma.a == 1);
    EXPECT_TRUE(slime.g > slime.r && slime.g > slime.b);
    const std::array<std::uint32_t, 4> ids{13, 14, 19, 20};
    for (int kind = 0; kind < 4; ++kind) {
        EXPECT_EQ(look(with_pool(15, 0x44 + kind)), kinds[kind]);
        EXPECT_EQ(look(with_pool(ids[kind]), 0x4), kinds[kind]);
    }
    House coast = with_pool(0);
    coast.groups[0].header.flags |= 0x80000;
    EXPECT_EQ(look(coast), ocean);
}

TEST(Liquids, ARealIdWithNoGridFloodsTheGroup) {
    House house;
    house.root.header.flags = 0x4;
    house.groups[0].header.liquid = 13;
    EXPECT_EQ(Shown{house}.corner(Pass::water).position.z, 10);
    for (const std::uint32_t dry : {0, 15}) {
        house.groups[0].header.liquid = dry;
        EXPECT_EQ(Shown{house}.view().items(Pass::water).size(), 0U);
    }
}

TEST(Skybox, FollowsTheEyeBehindEverythingWhereAGroupAsksForIt) {
    House house;
    M2Builder sky;
    sky.bones[0].translation = sky.track({{{0}, pack(-2.0F, 0.0F, 0.0F)}});
    sky.textures = {"sky.png"};
    house.others = sky.files("sky");
    house.others["sky.png"] = png(1, {blue});
    House::add_name(house.root.skybox, "Sky.mdx");
    house.root.materials[0].flags = 0x1;
    EXPECT_EQ(Shown{house}.from({10, 0, 0}).view().items(Pass::sky).size(), 0U);

    house.groups[0].header.flags |= 0x40000;
    Shown shown{house};
    Renderer renderer = plain_renderer();
    EXPECT_TRUE(near(shown.from({10, 0, 1}).corner(Pass::sky).position, {8, -10, -9}));
    EXPECT_TRUE(near(shown.middle(renderer), white));
    house.groups[0].batches.clear();
    EXPECT_TRUE(near(Shown{house}.from({10, 0, 1}).middle(renderer), blue));
}

} // namespace
} // namespace diorama::test
