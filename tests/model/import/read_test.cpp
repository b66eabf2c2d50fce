#include "gltf_file.hpp"

namespace diorama::importing {
namespace {

/// A square that faces +Z, twice, with an embedded picture and a light.
std::string glb() {
    Gltf file;
    file.json.merge_patch(Json::parse(R"({"scenes":[{"nodes":[0,1,2]}],
      "extensions":{"KHR_lights_punctual":{"lights":[{"type":"spot","color":[1,0.5,0],"intensity":8,
        "spot":{"outerConeAngle":0.5}}]}},
      "nodes":[{"name":"Wall","mesh":0},{"name":"Wall.001","mesh":0,"scale":[-1,1,1]},
        {"name":"Lamp","translation":[1,2,3],"extensions":{"KHR_lights_punctual":{"light":0}}}],
      "materials":[{"name":"Glow","doubleSided":true,"alphaMode":"MASK","alphaCutoff":0.25,
        "emissiveFactor":[0,1,0],
        "extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":5}}}]})"));
    file.base() = file.texture(1, {test::red});
    return file.glb();
}

const std::string obj =
    "\xEF\xBB\xBF# a square\r\nmtllib M.mtl\r\no Floor\r\nv 0 0 0\r\nv 0 0 1\r\nv 1 0 1\r\n"
    "v 1 0 0\r\nusemtl red\r\nf 1 2 3 4";

TEST(Meshes, GlbKeepsNamesMaterialsLightsAndTheFrontOfAMirroredObject) {
    const model::Model model = must(read(glb())).model;
    ASSERT_EQ(model.meshes.size(), 2);
    EXPECT_EQ(model.meshes[1].name, "Wall.001");
    const model::Surface& mirrored = model.meshes[1].surfaces.at(0);
    EXPECT_EQ(mirrored.vertices[1].position, glm::vec3(-20, -20, 0));
    EXPECT_EQ(front_of(mirrored), glm::vec3(0, 0, 1));
    EXPECT_EQ(mirrored.vertices[0].normal, glm::vec3(0, 0, 1));

    const model::Material& material = model.materials.at(mirrored.material);
    EXPECT_TRUE(material.two_sided);
    EXPECT_EQ(material.alpha, model::Alpha::mask);
    EXPECT_EQ(material.alpha_cutoff, 0.25F);
    EXPECT_EQ(material.emission, glm::vec3(0, 5, 0));
    EXPECT_THAT(core::as_text(model.textures.at(material.base.value().texture).bytes),
                testing::HasSubstr("PNG"));

    const model::Light& light = model.lights.at(0);
    EXPECT_EQ(light.kind, model::Light::Kind::spot);
    EXPECT_EQ(light.position, glm::vec3(1, 2, 3));
    EXPECT_EQ(light.color * light.intensity, glm::vec3(8, 4, 0));
    EXPECT_EQ(light.outer_radians, 0.5F);
}

TEST(Meshes, GlbStandsUprightAndSolidOnAStage) {
    Stage stage{test::files_of({{"m.glb", glb()}})};
    const InstanceId id = must(stage.add("m.glb"));
    EXPECT_EQ(stage.model(id)->map_units, 39.37F);
    EXPECT_FLOAT_EQ(stage.cast_ray({5, 0.2F, 0.7F}, {-1, 0, 0}).value().distance, 5);
    const Item item = test::frame_of(stage).views[0].items(Pass::solid).at(0);
    EXPECT_THAT(item.material.base.texture->levels[0].pixels, ElementsAre(255, 0, 0, 255));
}

TEST(Meshes, ObjTakesColourAndLightFromTheMtlBesideIt) {
    const MeshFile file = must(read(obj, {{"art/m.mtl", "newmtl red\nKd 1 0 0\nKe 4 2 0\nd 0.5"}}));
    const model::Surface& surface = file.model.meshes.at(0).surfaces.at(0);
    EXPECT_EQ(surface.indices.size(), 6);
    EXPECT_EQ(front_of(surface), glm::vec3(0, 1, 0));
    const model::Material& material = file.model.materials.at(surface.material);
    EXPECT_EQ(material.color, glm::vec4(1, 0, 0, 0.5F));
    EXPECT_EQ(material.emission, glm::vec3(4, 2, 0));
    EXPECT_FALSE(file.model.metres_per_unit);
    EXPECT_THAT(file.companions, ElementsAre("art/M.mtl"));
}

TEST(Meshes, CompanionOutsideTheLayersIsNotRead) {
    const test::Scratch scratch;
    const auto outside = scratch.write("x.mtl", "newmtl red\nKd 1 0 0\n");
    Stage stage{test::files_of(
        {{"m.obj", "mtllib " + core::text_of(outside) + obj.substr(obj.find("\r\no "))}})};
    must(stage.add("m.obj"));
    EXPECT_THAT(test::codes(stage.take_warnings()), ElementsAre("companion-missing"));
    const Color color = test::frame_of(stage).views[0].items(Pass::solid).at(0).material.color;
    EXPECT_EQ(color.r, color.g);
}

TEST(Meshes, AKindIsKnownAfterACommentOrWithoutItsHeader) {
    EXPECT_EQ(sniff(core::as_bytes("// By hand\nMD5Version 10\nnumMeshes 0")), Kind::md5mesh);
    EXPECT_EQ(sniff(core::as_bytes("*SCENE {\n}\n*GEOMOBJECT {\n}")), Kind::ase);
    EXPECT_FALSE(sniff(core::as_bytes("// MD5Version and numMeshes are words of that format")));
}

TEST(Meshes, DamageAndExcessAreErrorsThatNameTheFile) {
    const Diagnostic cut = test::failure(read(glb().substr(0, 200)));
    EXPECT_EQ(cut.code, "mesh-damaged");
    EXPECT_THAT(cut.file, testing::EndsWith("art/m"));
    EXPECT_THAT(test::failure(read(obj, {}, {.triangles = 1})).message,
                testing::HasSubstr("triangles"));
}

} // namespace
} // namespace diorama::importing
