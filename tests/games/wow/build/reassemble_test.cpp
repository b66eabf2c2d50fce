// A building's way through glTF, with the changes that a modelling program would make.
#include "diorama/convert.hpp"
#include "stored.hpp"

#include <nlohmann/json.hpp>

namespace diorama::test {
namespace {

using Json = nlohmann::json;

class ThroughGltf : public Stored {
protected:
    void SetUp() override {
        must(convert_file({{scratch.name_of("dungeon.wmo")}}, scratch / "exported.gltf"));
        gltf = Json::parse(scratch.read("exported.gltf"));
    }

    std::size_t number_of(std::string_view name) const {
        const Json& nodes = gltf["nodes"];
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            if (nodes[i]["name"] == name) {
                return i;
            }
        }
        throw std::out_of_range{std::string{name}};
    }
    Json& node(std::string_view name) { return gltf["nodes"][number_of(name)]; }

    void remove(std::string_view name) {
        for (Json& parent : gltf["nodes"]) {
            if (parent.contains("children")) {
                std::erase(parent["children"].get_ref<Json::array_t&>(), Json(number_of(name)));
            }
        }
    }

    void add(const Json& fresh) {
        node("dungeon")["children"].push_back(gltf["nodes"].size());
        gltf["nodes"].push_back(fresh);
    }

    Result<Built> try_again() {
        scratch.write("changed.gltf", gltf.dump());
        return try_to_build({.mesh = "changed.gltf"});
    }
    Records again() {
        must(try_again());
        return read("out/new.wmo");
    }

    Json gltf;
};

TEST_F(ThroughGltf, TheRootAndEveryTriangleComeBack) {
    const Records after = again();
    EXPECT_EQ(scratch.read("out/new.wmo"), scratch.read("dungeon.wmo"));
    for (std::size_t i = 0; i < 3; ++i) {
        EXPECT_EQ(after.triangles_of(i), before.triangles_of(i));
        EXPECT_EQ(after.groups[i].liquid, before.groups[i].liquid);
        EXPECT_EQ(after.groups[i].doodads, before.groups[i].doodads);
        EXPECT_EQ(after.groups[i].lights, before.groups[i].lights);
    }
    EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(ThroughGltf, AProgramThatDropsTheMarkersLosesNoPortalAndNoInvisibleWall) {
    gltf["scenes"] = Json::array({gltf["scenes"][0]});
    const Records after = again();
    EXPECT_EQ(after.root.portals.size(), 2U);
    EXPECT_EQ(after.triangles_of(1), before.triangles_of(1));
}

TEST_F(ThroughGltf, WhatIsMovedRenamedCopiedAndDeletedFollows) {
    node("indoor_Hall")["name"] = "indoor_Porch";
    node("Doodad 0")["translation"] = {in_row(2).x, in_row(2).y, in_row(2).z};
    node("Liquid 1")["translation"] = {0, 0, 0.5};
    node("Fog 0")["translation"] = {4, 5, 6};
    node("portal_1")["translation"] = {0.25, 0, 0};
    add(node("Light 2"));
    remove("Doodad 1");
    const Records after = again();
    EXPECT_EQ(after.name_of(0), "Porch");
    EXPECT_EQ(after.root.doodads.size(), 2U);
    EXPECT_THAT(after.groups[2].doodads, testing::ElementsAre(1, 0));
    EXPECT_THAT(wmo::read_liquid(after.groups[1]).value().heights, testing::Each(1.5F));
    EXPECT_LT(glm::distance(after.root.fogs[0].center, {4, 5, 6}), 1e-4);
    EXPECT_THAT(after.groups[2].lights, testing::ElementsAre(2, 3));
    ASSERT_EQ(after.root.portals.size(), 2U);
    const glm::vec4 plane = before.root.portals[1].plane;
    EXPECT_LT(glm::distance(after.root.portals[1].plane, plane - glm::vec4{0, 0, 0, plane.x / 4}),
              1e-4);
}

TEST_F(ThroughGltf, DeletingAPortalMergesItsRooms) {
    remove("portal_0");
    const Records after = again();
    EXPECT_EQ(after.groups.size(), 2U);
    EXPECT_EQ(after.root.portals.size(), 1U);
}

TEST_F(ThroughGltf, ANewObjectJoinsTheRoomThatItStandsInWithAMaterialOfItsOwn) {
    Json mesh = gltf["meshes"][node("indoor_Hall.001")["mesh"].get<std::size_t>()];
    mesh["primitives"] = Json::array({mesh["primitives"][0]});
    mesh["primitives"][0]["material"] = gltf["materials"].size();
    gltf["materials"].push_back({{"name", "Gold"}});
    add({{"name", "Trinket"},
         {"mesh", gltf["meshes"].size()},
         {"translation", {in_row(2).x, in_row(2).y, in_row(2).z}},
         {"scale", {0.01, 0.01, 0.01}}});
    gltf["meshes"].push_back(mesh);
    const Records after = again();
    EXPECT_EQ(after.groups[2].batches.size(), before.groups[2].batches.size() + 1);
    EXPECT_EQ(wmo::name_at(after.root.texture_names, after.root.materials.back().first_texture),
              "Textures\\new_gold.blp");
    EXPECT_FALSE(scratch.read("out/Textures/new_gold.blp").empty());
}

TEST_F(ThroughGltf, PaintOnTheColoursThatShowChangesTheStoredLight) {
    // Normals make a bold paint: each wall is black, or one pure colour.
    for (Json& primitive :
         gltf["meshes"][node("indoor_Hall.001")["mesh"].get<std::size_t>()]["primitives"]) {
        primitive["attributes"]["COLOR_0"] = primitive["attributes"]["NORMAL"];
    }
    const Records painted = again();
    for (const wow::Facet& facet : wow::facets_of(painted.groups[0])) {
        if (facet.corners[0].normal.z > 0.9F) {
            EXPECT_GT(facet.corners[0].light.b, facet.corners[0].light.r + 100);
        }
    }
    EXPECT_EQ(painted.triangles_of(2), before.triangles_of(2));

    gltf["asset"]["generator"] = "Khronos glTF Blender I/O v3.4.50";
    EXPECT_EQ(again().triangles_of(0), before.triangles_of(0)) << "its colours are scrambled";
}

TEST_F(ThroughGltf, AWallThatHasLostTheUvMapsWithItsLightIsNamed) {
    again();
    EXPECT_THAT(warnings, testing::IsEmpty());
    gltf["meshes"][node("indoor_Hall.001")["mesh"].get<std::size_t>()]["primitives"][0]
        ["attributes"]
            .erase("TEXCOORD_4");
    again();
    EXPECT_THAT(warnings, testing::ElementsAre("colors-lost"));
}

TEST_F(ThroughGltf, AFileThatHasLostItsExtrasIsRefusedWithTheCause) {
    for (Json& one : gltf["nodes"]) {
        one.erase("extras");
    }
    const Diagnostic error = failure(try_again());
    EXPECT_EQ(error.code, "extras-missing");
    EXPECT_THAT(error.advice, testing::HasSubstr("Custom Properties"));
}

} // namespace
} // namespace diorama::test
