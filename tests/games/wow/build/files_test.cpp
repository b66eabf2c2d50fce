#include "games/wow/build/lights.hpp"
#include "house.hpp"
#include "image/image.hpp"

namespace diorama::test {
namespace {

namespace wmo = wow::wmo;

bool tree_finds(const wmo::Group& group, std::size_t face, glm::vec3 point) {
    const wmo::TreeNode* node = group.tree.data();
    while (node->flags != wmo::TreeNode::leaf) {
        node = &group.tree.at(node->children[point[node->flags] < node->split ? 0 : 1]);
    }
    const auto first = group.tree_faces.begin() + node->first_face;
    return std::find(first, first + node->face_count, face) != first + node->face_count;
}

TEST(BuiltFiles, FollowTheRulesForWriting) {
    const Made made{House{{.degrees = 25, .storeys = 2}}.model()};
    const wmo::Root& root = made.building.root;
    EXPECT_THAT(root.header.counts, testing::ElementsAre(3, 5, 6, 0, 0, 0, 1));
    std::vector<int> sides(root.portals.size());
    for (const wmo::Group& group : made.building.groups) {
        EXPECT_EQ((group.header.flags & wmo::group_flag::has_light_colors) != 0,
                  !group.color_sets.empty());
        EXPECT_EQ(group.header.interior_batches + group.header.exterior_batches, 3);
        for (const wmo::Batch& batch : group.batches) {
            for (std::size_t i = batch.first_index; i < batch.first_index + batch.index_count;
                 ++i) {
                const glm::vec3 corner = group.positions.at(group.indices[i]);
                const auto& box = batch.bounds;
                ASSERT_TRUE(holds({{{box[0], box[1], box[2]}, {box[3], box[4], box[5]}}}, corner));
                ASSERT_TRUE(group.indices[i] >= batch.lowest_vertex &&
                            group.indices[i] <= batch.highest_vertex);
                ASSERT_EQ(group.faces[i / 3].material, batch.material());
                ASSERT_TRUE(tree_finds(group, i / 3, corner));
            }
        }
        const glm::vec4 middle{(group.header.bounds.low + group.header.bounds.high) / 2.0F, 1};
        for (std::size_t i = 0; i < group.header.portal_reference_count; ++i) {
            const wmo::PortalReference& own =
                root.portal_references.at(group.header.first_portal_reference + i);
            sides[own.portal] += own.side > 0 ? 1 : 10;
            EXPECT_TRUE(group.color_sets.empty() ||
                        glm::dot(root.portals[own.portal].plane, middle) * own.side > 0);
        }
    }
    EXPECT_THAT(sides, testing::Each(11));
}

TEST(BuiltFiles, ARoomOverTheLimitsIsSplitAndJoinedByAPortal) {
    const House house;
    model::Model model = house.model();
    model.materials.push_back({.alpha = model::Alpha::mask});
    model::Surface straw{3};
    for (int i = 0; i < 130 * 130; ++i) {
        const int row = i / 130;
        const glm::vec3 at{0.5F + 0.04F * static_cast<float>(i % 130),
                           0.5F + 0.04F * static_cast<float>(row), 0.3F};
        add_quad(straw, {at, at + east * 0.03F, at + (east + north) * 0.03F, at + north * 0.03F});
    }
    model.meshes.push_back({"Straw", {straw}});
    const Made made{model};
    EXPECT_THAT(made.names(), testing::ElementsAre("Outdoors", "Room 1", "Room 2", "Room 1"));
    EXPECT_GE(made.count_faces(0x20), 2U * 130 * 130);
    EXPECT_GE(made.portals(), 4U);
    expect_culling_changes_nothing(house, made, 12);
}

TEST(BuiltFiles, MaterialsKeepTheirLooks) {
    model::Model model{.up = model::Up::z};
    model.textures.resize(1);
    model.materials = {
        {.name = "Leaf.001",
         .base = model::TextureUse{.repeat_u = false},
         .alpha = model::Alpha::mask,
         .two_sided = true},
        {.name = "Paint", .color = {0.2F, 0.4F, 0.6F, 0.6F}, .alpha = model::Alpha::blend},
        {.name = "Lamp", .emission = {8, 4, 0}}};
    for (std::size_t i = 0; i < 3; ++i) {
        const auto z = static_cast<float>(i);
        model.meshes.push_back(sheet("Sheet", {{{0, 0, z}, {1, 0, z}, {1, 1, z}, {0, 1, z}}}, i));
    }
    Image leaf{30, 17};
    for (int i = 0; i < 30 * 17; ++i) {
        leaf.pixels.insert(leaf.pixels.end(),
                           {0, 255, 0, static_cast<std::uint8_t>(i % 30 < 15 ? 100 : 160)});
    }
    const Building building = Made{model, {.game_path = "World/Keep/"}, {leaf}}.building;
    const std::vector<wmo::Material>& materials = building.root.materials;
    ASSERT_EQ(materials.size(), 3U);
    EXPECT_EQ(wmo::name_at(building.root.texture_names, materials[0].first_texture),
              "World\\Keep\\house_leaf_001.blp");
    EXPECT_EQ(materials[0].flags, wmo::Material::two_sided | wmo::Material::clamp_u);
    EXPECT_EQ(materials[0].blend, 1U);
    EXPECT_EQ(materials[1].blend, 2U);
    EXPECT_EQ(materials[2].flags, wmo::Material::unlit);
    EXPECT_EQ(building.light_sources.emissions.at(0).material, 2U);
    EXPECT_EQ(building.light_sources.emissions[0].radiance, (glm::vec3{8, 4, 0}));

    const image::Header header = must(image::read_header(building.textures[0].second, "leaf"));
    EXPECT_EQ(std::tuple(header.version, header.width, header.height, header.levels),
              std::tuple(2, 32, 16, 6));
    const Image cut = must(image::decode(building.textures[0].second, "leaf"));
    EXPECT_EQ(pixel(cut, 2, 8), (Rgba{0, 255, 0, 0}));
    EXPECT_EQ(pixel(cut, 29, 8), (Rgba{0, 255, 0, 255}));
    EXPECT_EQ(pixel(must(image::decode(building.textures[1].second, "paint")), 3, 3),
              (Rgba{51, 102, 153, 153}));
}

TEST(BuiltFiles, EqualMaterialsMergeAndTooManyForAClientWarn) {
    model::Model model{.up = model::Up::z};
    model.materials.resize(300);
    for (std::size_t i = 0; i < 300; ++i) {
        const auto x = static_cast<float>(i);
        model.meshes.push_back(
            sheet("Tile", {{{x, 0, 0}, {x + 1, 0, 0}, {x + 1, 1, 0}, {x, 1, 0}}}, i));
    }
    EXPECT_EQ(Made{model}.building.root.materials.size(), 1U);
    for (std::size_t i = 0; i < 300; ++i) {
        model.materials[i].color.r = static_cast<float>(i) / 300;
    }
    const Made made{model};
    EXPECT_THAT(codes(made.warnings), testing::ElementsAre("no-rooms", "client-limit"));
    EXPECT_EQ(made.building.groups.at(0).batches.back().material(), 299U);
}

TEST(BuiltFiles, BlendersLampIsAsBrightFromGltfAsFromFbx) {
    const auto at_one_metre = [](float intensity, bool photometric) {
        const model::Model model{.lights = {{.intensity = intensity}}, .metres_per_unit = 1};
        glm::mat4 doubled{2};
        doubled[3][3] = 1;
        return wow::build::lights_of(model, doubled, photometric).at(0).intensity / 4;
    };
    const float expected = 1000 / (4 * core::pi * core::pi);
    EXPECT_NEAR(at_one_metre(1000, false), expected, 0.01);
    EXPECT_NEAR(at_one_metre(54351, true), expected, 0.01);
}

TEST(BuiltFiles, ALightsColourIsConfined) {
    model::Model model = House{}.model();
    model.lights.push_back({.color = {-1, NAN, 2}});
    const auto color = Made{model}.building.root.lights.at(0).color;
    EXPECT_EQ(std::tuple(color.r, color.g, color.b), std::tuple(0, 0, 255));
}

TEST(GameMaterial, IsNamedByAMaterialsNameItsExtrasOrTheProjectAndNeedsNoTextureFile) {
    model::Model model = House{}.model();
    model.materials[0].name = "Dungeons/Wall.blp.001";
    model.materials[1].extras = {{"wmo_texture", "Dungeons\\Trim.blp"}, {"wmo_shader", 5.0}};
    const Building building =
        Made{model, {.materials = {{"z", {"Dungeons/Floor.blp"}, {}, 0x10U}}}}.building;
    std::set<std::tuple<std::string_view, std::uint32_t, std::uint32_t>> looks;
    for (const wow::wmo::Material& one : building.root.materials) {
        looks.emplace(wow::wmo::name_at(building.root.texture_names, one.first_texture), one.shader,
                      one.flags);
    }
    EXPECT_THAT(looks, testing::ElementsAre(std::tuple{"Dungeons\\Floor.blp", 0U, 0x10U},
                                            std::tuple{"Dungeons\\Trim.blp", 5U, 0U},
                                            std::tuple{"Dungeons\\Wall.blp", 0U, 0U}));
    EXPECT_TRUE(building.textures.empty());
}

TEST(VertexColours, BecomeARoomsLightUnlessTheyAreAllWhite) {
    const auto light_with = [](glm::vec4 color) {
        model::Model model = House{}.model();
        for (model::Surface& surface : model.meshes[0].surfaces) {
            surface.color_sets = {std::vector(surface.vertices.size(), color)};
        }
        return Made{model}.building.groups.at(1).color_sets.at(0);
    };
    EXPECT_THAT(light_with({1, 0.2176F, 0, 1}), testing::Each(wow::wmo::Bgra{0, 64, 128, 0}));
    EXPECT_THAT(light_with(glm::vec4{1}),
                testing::Each(testing::Field(&wow::wmo::Bgra::r, testing::Lt(125))));
}

} // namespace
} // namespace diorama::test
