// What is read from a glTF, and what is refused.
#include "gltf_file.hpp"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <random>

namespace diorama::importing {
namespace {

model::Surface surface_in(const Gltf& file) {
    return must(read(file.glb())).model.meshes.at(0).surfaces.at(0);
}

/// The positions of its triangles' corners.
std::vector<glm::vec3> corners_in(const Gltf& file) {
    const model::Surface surface = surface_in(file);
    std::vector<glm::vec3> corners;
    corners.reserve(surface.indices.size());
    for (const std::uint32_t index : surface.indices) {
        corners.push_back(surface.vertices.at(index).position);
    }
    return corners;
}

TEST(Gltf, StripsAndFansFaceAsTheirFirstTriangleDoes) {
    for (const auto& [mode, indices] :
         {std::pair{5, std::vector<std::uint8_t>{0, 1, 3, 2}}, {6, {0, 1, 2, 3}}}) {
        Gltf file;
        file.primitive()["mode"] = mode;
        file.primitive()["indices"] = file.add(indices, 1);
        const model::Surface surface = surface_in(file);
        ASSERT_EQ(surface.indices.size(), 6);
        EXPECT_EQ(front_of(surface, 0), glm::vec3(0, 0, 1));
        EXPECT_EQ(front_of(surface, 1), glm::vec3(0, 0, 1));
    }
}

TEST(Gltf, WithoutNormalsEachTriangleIsFlat) {
    Gltf file;
    file.primitive()["attributes"]["POSITION"] =
        file.add<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1}, 3);
    const model::Surface surface = surface_in(file);
    EXPECT_EQ(surface.vertices[surface.indices[0]].normal, glm::vec3(0, 0, 1));
    EXPECT_EQ(surface.vertices[surface.indices[3]].normal, glm::vec3(1, 0, 0));
}

TEST(Gltf, QuantisedSparseAndMorphedPositionsAreRead) {
    Gltf file;
    const std::size_t positions =
        file.add<std::int16_t>({-32768, 0, 0, 32767, 0, 0, 0, 0, 0, 0, 0, 0}, 3, true);
    file.primitive()["attributes"]["POSITION"] = positions;
    const Json sparse{
        {"count", 1},
        {"indices", {{"bufferView", file.view("\2")}, {"componentType", 5121}}},
        {"values", {{"bufferView", file.view(bytes_of<std::int16_t>({0, 32767, 0}))}}}};
    file.json["accessors"][positions]["sparse"] = sparse;
    file.primitive()["targets"][0]["POSITION"] =
        file.add<float>({0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0}, 3);
    file.json["meshes"][0]["weights"] = {0.5};
    const std::vector<glm::vec3> corners = corners_in(file);
    EXPECT_THAT(std::vector(corners.begin(), corners.begin() + 3),
                ElementsAre(glm::vec3(-1, 0, 2), glm::vec3(1, 0, 0), glm::vec3(0, 1, 0)));
    EXPECT_THAT(must(read(file.glb())).unread, ElementsAre(HasSubstr("morph targets")));
}

TEST(Gltf, UrisAreUnescapedAndDataMayBeOfAnyType) {
    Gltf file;
    file.json["buffers"] = {{{"uri", "a%20b+c.bin"}, {"byteLength", file.data.size()}}};
    file.json["images"] = {{{"uri", "data:image/x-odd;charset=x;base64,QUJD"}},
                           {{"uri", "100%25.png"}},
                           {{"uri", "as%20is.png"}}};
    const MeshFile mesh =
        must(read(file.json.dump(), {{"art/a b+c.bin", file.data}, {"art/as%20is.png", ""}}));
    EXPECT_THAT(mesh.companions, ElementsAre("art/a b+c.bin"));
    EXPECT_EQ(core::as_text(mesh.model.textures.at(0).bytes), "ABC");
    EXPECT_EQ(mesh.model.textures.at(1).name, "100%.png");
    EXPECT_EQ(mesh.model.textures.at(2).name, "as%20is.png");
    EXPECT_THAT(test::failure(read(file.json.dump())).message, HasSubstr("a b+c.bin"));
}

TEST(Gltf, EachNodeThatUsesALightHasItsOwnWhateverItsName) {
    Gltf file;
    file.json["extensions"]["KHR_lights_punctual"]["lights"] = {{{"type", "point"}}};
    for (const int x : {3, 4}) {
        file.json["nodes"].push_back({{"name", "Lamp"},
                                      {"translation", {x, 0, 0}},
                                      {"extensions", {{"KHR_lights_punctual", {{"light", 0.0}}}}}});
    }
    file.json["scenes"][0]["nodes"] = {0, 1, 2};
    const model::Model model = must(read(file.glb())).model;
    ASSERT_EQ(model.lights.size(), 2);
    EXPECT_EQ(model.lights[0].position.x, 3);
    EXPECT_EQ(model.lights[1].position.x, 4);
    EXPECT_EQ(model.meshes.at(0).name, "nodes[0]");
}

TEST(Gltf, InstancesOfANodeAreEachPlaced) {
    Gltf file;
    file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        file.add<float>({0, 0, 1, 0, 0, 2}, 3);
    const model::Model model = must(read(file.glb())).model;
    ASSERT_EQ(model.meshes.size(), 2);
    EXPECT_EQ(model.meshes[1].surfaces.at(0).vertices.at(0).position.z, 2);
}

Gltf packed_by_meshopt() {
    Gltf file;
    std::string packed(meshopt_encodeVertexBufferBound(4, 12), 0);
    packed.resize(meshopt_encodeVertexBuffer(reinterpret_cast<unsigned char*>(packed.data()),
                                             packed.size(), file.data.data(), 4, 12));
    const std::size_t in_view = file.view(packed);
    Json packing = file.json["bufferViews"][in_view];
    packing.update({{"mode", "ATTRIBUTES"}, {"count", 4}, {"byteStride", 12}});
    file.json["buffers"] = {{{"byteLength", 0}}, {{"byteLength", 48}}};
    file.json["bufferViews"][0] = {
        {"buffer", 1}, {"byteLength", 48}, {"extensions", {{"EXT_meshopt_compression", packing}}}};
    file.json["extensionsRequired"] = {"EXT_meshopt_compression"};
    return file;
}

Gltf packed_by_draco() {
    const std::vector<glm::vec3> corners = corners_in({});
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    const int id = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    for (std::size_t face = 0; face < 2; ++face) {
        builder.SetAttributeValuesForFace(id, draco::FaceIndex(face), &corners[3 * face],
                                          &corners[3 * face + 1], &corners[3 * face + 2]);
    }
    draco::EncoderBuffer packed;
    EXPECT_TRUE(draco::Encoder{}.EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
    Gltf file;
    const std::size_t in_view = file.view({packed.data(), packed.size()});
    file.primitive()["attributes"].erase("TEXCOORD_0");
    file.primitive()["extensions"]["KHR_draco_mesh_compression"] = {
        {"bufferView", in_view}, {"attributes", {{"POSITION", id}}}};
    for (Json& accessor : file.json["accessors"]) {
        accessor.erase("bufferView");
    }
    return file;
}

TEST(Gltf, PackedMeshesAreThePlainOnes) {
    EXPECT_EQ(corners_in(packed_by_meshopt()), corners_in({}));
    EXPECT_THAT(corners_in(packed_by_draco()), testing::UnorderedElementsAreArray(corners_in({})));
    EXPECT_EQ(front_of(surface_in(packed_by_draco())), glm::vec3(0, 0, 1));
}

TEST(Gltf, WhatItCannotDoIsAnErrorIfRequiredAndOtherwiseNoted) {
    Gltf file;
    file.json["extensionsUsed"] = {"KHR_materials_unlit", "KHR_texture_basisu"};
    EXPECT_THAT(must(read(file.glb())).unread, ElementsAre("extension KHR_texture_basisu"));
    file.json["extensionsRequired"] = file.json["extensionsUsed"];
    EXPECT_EQ(test::failure(read(file.glb())).code, "mesh-unsupported");
    EXPECT_THAT(test::failure(read(file.glb())).message, HasSubstr("KHR_texture_basisu"));
    EXPECT_THAT(test::failure(read(R"({"asset":{"version":"1.0"}})")).message, HasSubstr("1.0"));
}

TEST(Gltf, WrongIndicesAndRangesAreErrorsThatSayWhich) {
    for (const auto& [place, value, words] :
         std::vector<std::tuple<std::string, Json, std::string>>{
             {"/nodes/0/mesh", 1, "mesh 1"},
             {"/nodes/0/children", {0}, "own ancestor"},
             {"/nodes/0/children", {9}, "node 9"},
             {"/nodes/1", {{"children", {0, 0}}}, "child twice"},
             {"/meshes/0/primitives/0/material", 2, "material 2"},
             {"/accessors/1/count", 3, "TEXCOORD_0"},
             {"/accessors/0/count", 5, "pass the end"},
             {"/accessors/0/type", "VEC2", "type"},
             {"/bufferViews/0/byteOffset", 1000, "buffer 0"},
             {"/materials/0/emissiveTexture/index", 0, "texture 0"}}) {
        Gltf file;
        file.json[Json::json_pointer{place}] = value;
        const Diagnostic error = test::failure(read(file.glb()));
        EXPECT_EQ(error.code, "mesh-damaged");
        EXPECT_THAT(error.message, HasSubstr(words));
    }
}

TEST(Gltf, ATriangleWithAVertexThatIsNotThereIsLeftOut) {
    Gltf file;
    file.json["accessors"][0]["count"] = 3;
    EXPECT_EQ(corners_in(file).size(), 3);
    EXPECT_THAT(test::codes(Shown{file.glb()}.stage.take_warnings()), ElementsAre("mesh-damaged"));
}

TEST(Gltf, LongChainsAreReadAndWhatMultipliesIsRefused) {
    Gltf chain;
    constexpr int length = 20'000;
    chain.json["nodes"][length] = {{"mesh", 0}};
    for (int i = 0; i < length; ++i) {
        chain.json["nodes"][i] = {{"children", {i + 1}}};
    }
    EXPECT_EQ(corners_in(chain), corners_in({}));

    const std::string nest = std::string(100'000, '[') + std::string(100'000, ']');
    EXPECT_THAT(test::failure(read(R"({"asset":{"extras":)" + nest + "}}")).message,
                HasSubstr("nested"));

    Gltf crowd;
    crowd.json["accessors"].push_back({{"componentType", 5126}, {"type", "VEC3"}, {"count", 2e9}});
    crowd.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["SCALE"] = 3;
    EXPECT_EQ(test::failure(read(crowd.glb())).code, "over-limit");
}

TEST(Gltf, AnyValueMayBeWrongAndAnyByteOfTheData) {
    Gltf rigged;
    rigged.rig();
    rigged.base() = rigged.texture(1, {test::red});
    rigged.animate(2, "rotation", "LINEAR", {0, 1}, {0, 0, 0, 1, 0, 1, 0, 0});
    std::size_t played = 0;
    std::size_t refused = 0;
    const auto play = [&](const Gltf& file) {
        Stage stage{test::files_of({{"m", file.glb()}}), {.threads = 1}};
        ++(stage.add("m") ? played : refused);
        stage.advance(300ms);
        test::frame_of(stage);
    };
    std::mt19937 random{1}; // NOLINT(cert-msc32-c,cert-msc51-cpp): it must repeat.
    for (const Gltf& sound : {rigged, packed_by_meshopt(), packed_by_draco()}) {
        const Json leaves = sound.json.flatten();
        for (const auto& [place, value] : leaves.items()) {
            for (const Json& wrong : {Json(-2), Json(3), Json(4e9), Json("x")}) {
                Gltf file = sound;
                file.json[Json::json_pointer{place}] = wrong;
                play(file);
            }
        }
        for (std::size_t i = 0; i < sound.data.size(); ++i) {
            Gltf file = sound;
            file.data[i] = static_cast<char>(random());
            play(file);
        }
    }
    EXPECT_GT(played, 100);
    EXPECT_GT(refused, 100);
}

} // namespace
} // namespace diorama::importing
