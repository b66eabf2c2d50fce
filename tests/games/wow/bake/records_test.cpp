#include "studio.hpp"

namespace diorama::test {
namespace {

Lit lit_maze(int threads) {
    const Dungeon dungeon{maze({.rooms = 4, .shell = true}), 25};
    return {dungeon.files(),
            std::string{Dungeon::path},
            std::nullopt,
            {.quality = BakeQuality::draft, .texel_size = 0.5F},
            threads};
}

TEST(BakedRecords, AreTheSameOnAnyNumberOfThreads) {
    EXPECT_TRUE(lit_maze(1).files == lit_maze(2).files);
}

TEST(BakedRecords, BatchesStillMergeAcrossGroups) {
    Shown shown = lit_maze(0).shown();
    const std::vector<Item>& items = shown.view().items(Pass::solid);
    EXPECT_EQ(items.size(), Dungeon::material_count);
    EXPECT_TRUE(std::ranges::all_of(items, [](const Item& one) { return one.material.lightmap; }));
}

TEST(BakedRecords, RoomsGetLampsOnlyWhenNothingSaysWhereTheLightsAre) {
    Studio studio;
    studio.settings.texel_size = 0.5F;
    studio.add_box({0, 0, 0}, {6, 6, 4}, true);
    EXPECT_THAT(Lit{studio}.warnings, ElementsAre("lamps-added"));
    studio.add_lamp({30, 0, 0}, 1);
    EXPECT_THAT(Lit{studio}.warnings, ElementsAre("dark-rooms"));

    studio.sources.reset();
    const Lit filled{studio};
    EXPECT_THAT(filled.warnings, ElementsAre("lamps-added"));
    EXPECT_GT(filled.light_at({3, 3, 0}).g, 0.4F);

    studio.house.root.lights = {{.color = {0, 0, 255, 255},
                                 .position = {3, 3, 3},
                                 .intensity = 1,
                                 .attenuation_start = 4,
                                 .attenuation_end = 6}};
    const Lit own{studio};
    EXPECT_THAT(own.warnings, IsEmpty());
    EXPECT_GT(own.light_at({3, 3, 0}).r, 5 * own.light_at({3, 3, 0}).g);
}

TEST(BakedRecords, AnUnlitMaterialGlowsWhenThereIsNoFileOfLights) {
    Studio studio;
    studio.sources.reset();
    studio.add_floor();
    studio.add_quad({-4, -4, 0.5F}, {0, 8, 0}, {8, 0, 0},
                    studio.add_material({blue}, wmo::Material::unlit));
    studio.settings = {.bounces = 0, .texel_size = 0.5F, .daylight = false};
    const glm::vec3 light = Lit{studio}.light_at({0, 0, 0});
    EXPECT_NEAR(light.b - light.r, 1, 0.06);
}

TEST(BakedRecords, TheLightGoesBeforeLayerWeightsAndOtherFlagsStay) {
    Studio studio;
    studio.add_floor();
    studio.add_lamp({0, 0, 20}, 400);
    studio.house.root.header = {.ambient = {90, 90, 90, 255},
                                .flags = wmo::Header::liquid_type_ids};
    studio.house.groups[0].header.flags |= wmo::group_flag::has_layer_weights;
    studio.house.groups[0].color_sets = {std::vector<wmo::Bgra>(4, {0, 0, 0, 77})};
    const Lit lit{studio};
    core::Warnings warnings;
    const wmo::Group group =
        must(wmo::read_group(core::as_bytes(lit.files.at("house_000.wmo")), "", warnings));
    ASSERT_EQ(group.color_sets.size(), 2);
    EXPECT_NEAR(group.color_sets[0][0].g, 124, 3);
    EXPECT_EQ(group.color_sets[1][0].a, 77);
    EXPECT_EQ(lit.baked.root.header.flags, 0xF);
    EXPECT_NEAR(lit.light_at({0, 0, 0}, upward, false).g, 0.95, 0.05);
}

TEST(BakedRecords, TheVerticesOfAShellLeaveTheDaylightToTheGame) {
    Studio studio;
    studio.house.groups[0].header.flags = wmo::group_flag::exterior;
    studio.settings.daylight = true;
    studio.add_floor();
    const Lit lit{studio};
    EXPECT_EQ(lit.baked.groups[0]->color_sets.at(0).at(0).g, 0);
    EXPECT_NEAR(lit.light_at({0, 0, 0}).g, 1.06 * std::sqrt(0.5) + 0.41, 0.04);
}

TEST(BakedRecords, ADoodadTakesTheLightAroundItEvenFromInsideACeiling) {
    Studio studio;
    studio.settings.texel_size = 0.5F;
    studio.settings.doodad_shadows = false;
    studio.add_box({0, 0, 0}, {12, 4, 4}, true);
    studio.add_box({-1, -1, -1}, {13, 5, 9}, false);
    studio.sources->lights = {{.position = {1, 2, 2}, .color = {1, 0.3F, 0}, .intensity = 3}};
    for (const glm::vec3 position : {glm::vec3{3, 2, 0}, {11, 2, 0}, {3, 2, 5}}) {
        studio.house.add_doodad(position);
    }
    const std::vector<wmo::Doodad> doodads = Lit{studio}.baked.root.doodads;
    EXPECT_GT(doodads[0].color.r, 2 * doodads[1].color.r);
    EXPECT_GT(doodads[0].color.r, doodads[0].color.g + 30);
    EXPECT_EQ(doodads[0].color.b, 1);
    EXPECT_GT(doodads[2].color.r, doodads[1].color.r + 40);
}

TEST(BakedRecords, ADoodadCastsAShadow) {
    Studio studio;
    studio.add_floor();
    studio.house.add_doodad({0, 0, 0}).scale = 0.1F;
    studio.add_lamp({4, 0, 1}, 60);
    const float shaded = Lit{studio}.light_at({-0.5F, 0, 0}).g;
    studio.settings.doodad_shadows = false;
    EXPECT_LT(shaded, Lit{studio}.light_at({-0.5F, 0, 0}).g - 0.4F);
}

TEST(BakedRecords, AbsurdNumbersAndMissingGroupsDoNoHarm) {
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        Dice dice{seed};
        Studio studio;
        studio.settings = {.quality = BakeQuality::draft, .texel_size = 1, .fill = true};
        studio.add_box({0, 0, 0}, {4, 4, 4}, true);
        studio.add_lamp({2, 2, 2}, 4);
        studio.house.add_room();
        wmo::Group& group = studio.house.groups[0];
        for (const float absurd : {NAN, INFINITY, 1e30F, 0.0F}) {
            group.positions[dice.below(24)].x = absurd;
            group.normals[dice.below(24)].y = absurd;
            group.uv_sets[0][dice.below(24)].x = absurd;
        }
        group.indices[dice.below(36)] = 999;
        FileMap files = studio.house.files();
        files.erase("house_001.wmo");
        const Lit lit{files, "house.wmo", studio.sources, studio.settings};
        EXPECT_FALSE(lit.baked.groups[1]);
        EXPECT_NE(lit.shown().item().material.lightmap, nullptr);
    }
}

} // namespace
} // namespace diorama::test
