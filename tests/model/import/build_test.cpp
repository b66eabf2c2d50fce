// What `build` takes from a mesh's materials and names.
#include "games/wow/build/build.hpp"
#include "gltf_file.hpp"
#include "image/image.hpp"
#include "model/import/pictures.hpp"

namespace diorama::importing {
namespace {

wow::build::Building built_from(const std::string& text, const wow::build::Project& project = {}) {
    model::Model model = must(read(text)).model;
    asset::Loader loader{test::files_of({{"m", text}}).system(), api::games()};
    const std::vector<Image> pictures = pictures_of(model, *loader.files().find("m"), loader);
    return must(wow::build::build({model, pictures}, project, loader.workers(), loader.warnings()));
}

TEST(BuiltMesh, AMirroredTextureHoldsItsMirrorImageAndItsTransformIsInTheUvs) {
    Gltf file;
    std::vector<test::Rgba> texels(64, test::red);
    for (std::size_t i = 0; i < texels.size(); ++i) {
        texels[i] = i % 8 < 4 ? test::red : test::blue;
    }
    file.base() = file.texture(8, texels);
    file.base()["extensions"]["KHR_texture_transform"] = {{"scale", {6, 5}}};
    file.json["samplers"][0]["wrapS"] = 33648;
    const wow::build::Building building = built_from(file.glb());
    EXPECT_THAT(building.groups.at(0).uv_sets.at(0), testing::Contains(glm::vec2(3, 5)));
    const Image texture = must(image::decode(building.textures.at(0).second, ""));
    ASSERT_EQ(texture.width, 16);
    EXPECT_EQ(test::pixel(texture, 9, 0), test::blue);
    EXPECT_EQ(test::pixel(texture, 14, 0), test::red);
}

TEST(BuiltMesh, AProjectMayNameAnObjectByItsFirstWord) {
    const std::string text =
        "v 0 0 0\nv 9 0 0\nv 9 0 9\nv 0 0 9\no Old rug\nf 3 2 1\no Floor\nf 4 3 1";
    EXPECT_EQ(built_from(text).groups.at(0).faces.size(), 2);
    const wow::build::Project project{.faces = {{wow::build::Role::ignored, {{"Old"}}}}};
    EXPECT_EQ(built_from(text, project).groups.at(0).faces.size(), 1);
}

} // namespace
} // namespace diorama::importing
