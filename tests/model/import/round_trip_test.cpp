// What the glTF writer is given, the importer gives back in the same Model.
#include "api/games.hpp"
#include "model/flatten.hpp"
#include "model/gltf/write.hpp"
#include "model/import/read.hpp"
#include "support/check.hpp"
#include "support/models.hpp"

#include <glm/matrix.hpp>

namespace diorama::importing {
namespace {

/// A triangle on an arm that is moved and scaled, with a lamp and a camera. Its axes are glTF's.
model::Model rigged_arm() {
    model::Model arm{.name = "Arm",
                     .materials = {{.emission = {0, 4, 0}}},
                     .to_stage = {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}};
    arm.nodes = {
        {.name = "Shoulder", .pose = {.translation = {10, 0, 0}}},
        {.name = "Hand", .pose = {.translation = {0, 5, 0}, .scale = glm::vec3{2}}, .parent = 0},
        {.name = "Glove", .mesh = 0, .skin = 0}};
    arm.skins = {{{{0}, {1}}}};
    arm.meshes = {{"Glove",
                   {{.vertices = {{{0, 0, 0}}, {{1, 0, 0}}, {{0, 1, 0}}},
                     .indices = {0, 1, 2},
                     .influences = {{{0, 1}}, {{1, 1}}, {{0, 1}, {1, 1}}}}}}};
    arm.lights = {{.name = "Lamp",
                   .kind = model::Light::Kind::spot,
                   .position = {1, 0, 0},
                   .direction = {0, -1, 0},
                   .intensity = 7,
                   .outer_radians = 0.5F,
                   .node = 1}};
    arm.cameras = {{.name = "Eye",
                    .position = {0, 0, 9},
                    .direction = {1, 0, 0},
                    .fov_radians = 0.75F,
                    .far_clip = 50,
                    .node = 0}};
    return arm;
}

void expect_arm_at_rest(const model::Model& source) {
    const auto close = [](glm::vec3 a, glm::vec3 b) { return glm::distance(a, b) < 1e-4F; };
    const model::Model flat = model::flatten(source);
    const std::vector<model::Vertex>& corners = flat.meshes.at(0).surfaces.at(0).vertices;
    EXPECT_TRUE(close(corners.at(0).position, {10, 0, 0}));
    EXPECT_TRUE(close(corners.at(1).position, {12, 5, 0}));
    EXPECT_TRUE(close(corners.at(2).position, {10, 4, 0}));
    EXPECT_TRUE(close(flat.lights.at(0).position, {12, 5, 0}));
    EXPECT_TRUE(close(flat.lights.at(0).direction, {0, -1, 0}));
    EXPECT_EQ(flat.lights.at(0).intensity, 7);
    EXPECT_TRUE(close(flat.cameras.at(0).position, {10, 0, 9}));
    EXPECT_TRUE(close(flat.cameras.at(0).direction, {1, 0, 0}));
    EXPECT_NEAR(flat.cameras.at(0).fov_radians, 0.75F, 1e-4F);
    EXPECT_EQ(flat.materials.at(0).emission, glm::vec3(0, 4, 0));
}

TEST(OneModel, NodesSkinLightAndCameraComeBackFromGltf) {
    expect_arm_at_rest(rigged_arm());
    const std::string glb{core::as_text(gltf::encode_gltf(rigged_arm(), true))};
    asset::Loader loader{test::files_of({{"arm.glb", glb}}).system(), api::games()};
    const vfs::File file = test::must(loader.files().read(*loader.files().find("arm.glb")));
    const model::Model back = test::must(read_mesh(file, loader)).model;
    EXPECT_EQ(back.skins.at(0).joints.size(), 2U);
    expect_arm_at_rest(back);
}

} // namespace
} // namespace diorama::importing
