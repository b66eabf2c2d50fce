#include "model/import/read.hpp"

#include "api/games.hpp"
#include "model/flatten.hpp"
#include "support/check.hpp"
#include "support/models.hpp"
#include "support/scratch.hpp"

#include <fmt/core.h>

namespace diorama::importing {
namespace {

using test::must;
using testing::ElementsAre;

/// The file is called "m", so that only its content can tell its kind.
Result<MeshFile> read(const std::string& text, const test::FileMap& others = {},
                      const Limits& limits = {}) {
    test::FileMap all = others;
    all["art/m"] = text;
    asset::Loader loader{test::files_of(all, limits).system(), api::games()};
    Result<MeshFile> mesh =
        read_mesh(must(loader.files().read(*loader.files().find("art/m"))), loader);
    if (mesh) {
        mesh->model = model::flatten(std::move(mesh->model));
    }
    return mesh;
}

template <class T>
std::string bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

glm::vec3 front_of(const model::Surface& surface) {
    const auto at = [&](int i) { return surface.vertices[surface.indices[i]].position; };
    return glm::normalize(glm::cross(at(1) - at(0), at(2) - at(0)));
}

/// A triangle that faces +Z, twice, with an embedded picture and a light.
std::string glb() {
    std::string data =
        bytes_of<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}) + test::png(1, {{255, 0, 0, 255}});
    data.resize((data.size() + 3) / 4 * 4);
    std::string json = R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0,1,2]}],
      "extensionsUsed":["KHR_lights_punctual"],
      "extensions":{"KHR_lights_punctual":{"lights":[{"type":"spot","color":[1,0.5,0],"intensity":8,
        "spot":{"outerConeAngle":0.5}}]}},
      "nodes":[{"name":"Wall","mesh":0},{"name":"Wall.001","mesh":0,"scale":[-1,1,1]},
        {"name":"Lamp","translation":[1,2,3],"extensions":{"KHR_lights_punctual":{"light":0}}}],
      "meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],
      "materials":[{"name":"Glow","doubleSided":true,"alphaMode":"MASK","alphaCutoff":0.25,
        "emissiveFactor":[0,1,0],"pbrMetallicRoughness":{"baseColorTexture":{"index":0}},
        "extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":5}}}],
      "textures":[{"source":0}],"images":[{"bufferView":1,"mimeType":"image/png"}],
      "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],)";
    json += fmt::format(R"("bufferViews":[{{"buffer":0,"byteLength":36}},
      {{"buffer":0,"byteOffset":36,"byteLength":{}}}],"buffers":[{{"byteLength":{}}}]}})",
                        data.size() - 36, data.size());
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto word = [](std::size_t value) {
        return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(value)});
    };
    return "glTF" + word(2) + word(28 + json.size() + data.size()) + word(json.size()) + "JSON" +
           json + word(data.size()) + std::string{"BIN\0", 4} + data;
}

const std::string obj =
    "\xEF\xBB\xBF# a square\r\nmtllib M.mtl\r\no Floor\r\nv 0 0 0\r\nv 0 0 1\r\nv 1 0 1\r\n"
    "v 1 0 0\r\nusemtl red\r\nf 1 2 3 4";

TEST(Meshes, GlbKeepsNamesMaterialsLightsAndTheFrontOfAMirroredObject) {
    const model::Model model = must(read(glb())).model;
    ASSERT_EQ(model.meshes.size(), 2);
    EXPECT_EQ(model.meshes[1].name, "Wall.001");
    const model::Surface& mirrored = model.meshes[1].surfaces.at(0);
    EXPECT_EQ(mirrored.vertices[1].position, glm::vec3(-1, 0, 0));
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
    Stage stage{
        test::files_of({{"m.obj", "mtllib " + outside.string() + obj.substr(obj.find("\r\no "))}})};
    must(stage.add("m.obj"));
    EXPECT_THAT(test::codes(stage.take_warnings()), ElementsAre("companion-missing"));
    const Color color = test::frame_of(stage).views[0].items(Pass::solid).at(0).material.color;
    EXPECT_EQ(color.r, color.g);
}

TEST(Meshes, FbxSaysItsUnitsAndUpAxis) {
    const model::Model model = must(read(R"(; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400
}
GlobalSettings: { Properties70: {
  P: "UpAxis", "int", "Integer", "",2
  P: "UnitScaleFactor", "double", "Number", "",2.54
} }
Objects: {
  Geometry: 1, "Geometry::", "Mesh" {
    Vertices: *9 { a: 0,0,0,1,0,0,0,1,0 }
    PolygonVertexIndex: *3 { a: 0,1,-3 }
  }
  Model: 2, "Model::Slab", "Mesh" { Properties70: {
    P: "Lcl Translation", "Lcl Translation", "", "A",0,0,7
  } }
}
Connections: {
  C: "OO",2,0
  C: "OO",1,2
}
)"))
                                   .model;
    EXPECT_EQ(model.up, model::Up::z);
    EXPECT_FLOAT_EQ(model.metres_per_unit.value(), 0.0254F);
    EXPECT_EQ(model.meshes.at(0).name, "Slab");
    EXPECT_EQ(model.meshes[0].surfaces.at(0).vertices[1].position, glm::vec3(1, 0, 7));
}

TEST(Meshes, Md5MeshIsInItsBindPoseWithZUp) {
    const model::Model model = must(read(R"(MD5Version 10
commandline ""

numJoints 1
numMeshes 1

joints {
  "origin" -1 ( 0 0 7 ) ( 0 0 0 )
}

mesh {
  shader "models/imp"
  numverts 3
  vert 0 ( 0 0 ) 0 1
  vert 1 ( 0 1 ) 1 1
  vert 2 ( 1 0 ) 2 1
  numtris 1
  tri 0 0 1 2
  numweights 3
  weight 0 0 1 ( 0 0 0 )
  weight 1 0 1 ( 0 1 0 )
  weight 2 0 1 ( 1 0 0 )
}
)"))
                                   .model;
    const model::Surface& surface = model.meshes.at(0).surfaces.at(0);
    EXPECT_EQ(front_of(surface), glm::vec3(0, 0, 1));
    EXPECT_EQ(surface.vertices[0].position.z, 7);
    EXPECT_EQ(model.materials.at(surface.material).name, "models/imp");
}

/// A triangle that faces up, and a UV for one point as its corner.
std::string lwo(char point) {
    using namespace std::string_literals;
    const auto chunk = [](const std::string& tag, const std::string& body) {
        return tag + "\0\0\0"s + static_cast<char>(body.size()) + body;
    };
    const std::string zero(4, '\0');
    const std::string one = "\x3F\x80\0\0"s;
    return chunk("FORM", "LWO2" + chunk("TAGS", "a\0"s) + chunk("LAYR", std::string(18, 0)) +
                             chunk("PNTS", zero + zero + zero + zero + zero + one + one + zero +
                                               zero + one + one + one) +
                             chunk("POLS", "FACE\0\3\0\0\0\1\0\2"s) +
                             chunk("VMAD", "TXUV\0\2u\0\0"s + point + "\0\0"s + one + one));
}

TEST(Meshes, LwoTakesTheGamesAxesAndAUvOnNoCornerIsRefused) {
    const model::Model model = must(read(lwo(1))).model;
    const model::Surface& surface = model.meshes.at(0).surfaces.at(0);
    EXPECT_EQ(model.to_stage * front_of(surface), glm::vec3(0, 0, 1));
    EXPECT_EQ(model.to_stage * surface.vertices.at(1).position, glm::vec3(0, 1, 0));
    EXPECT_EQ(test::failure(read(lwo(3))).code, "mesh-damaged");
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
