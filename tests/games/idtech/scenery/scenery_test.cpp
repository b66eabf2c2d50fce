#include "games/idtech/scenery/set.hpp"

#include "games/idtech/scenery/materials.hpp"
#include "games/idtech/scenery/primitives.hpp"

#include <random>

namespace diorama::idtech {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::IsEmpty;

std::vector<model::Surface> surfaces_of(const MapEntity& entity) {
    std::vector<model::Surface> surfaces;
    triangulate(entity, [&](const std::string& /*material*/, model::Surface surface) {
        surfaces.push_back(std::move(surface));
        return true;
    });
    return surfaces;
}

MapEntity cube(const std::string& material) {
    return {.brushes = {box(glm::vec3{-8}, glm::vec3{8}, material)}};
}

const std::string red = test::png(1, {{255, 0, 0, 255}});

TEST(Primitives, AnyConvexBrushIsClosedAndFacesOutward) {
    std::mt19937 random{3};
    std::uniform_real_distribution<float> any{-1, 1};
    for (int round = 0; round < 50; ++round) {
        MapEntity entity = cube("m");
        std::vector<Brush::Side>& sides = entity.brushes[0].sides;
        for (int cut = 0; cut < 6; ++cut) {
            sides.push_back({{any(random), any(random), any(random), -5 + any(random)}});
        }
        sides.push_back(sides[round % sides.size()]);
        glm::vec3 sum{0};
        for (const model::Surface& surface : surfaces_of(entity)) {
            const auto& vertices = surface.vertices;
            const auto& indices = surface.indices;
            for (std::size_t i = 0; i < indices.size(); i += 3) {
                const glm::vec3 first = vertices[indices[i]].position;
                const glm::vec3 area = glm::cross(vertices[indices[i + 1]].position - first,
                                                  vertices[indices[i + 2]].position - first);
                EXPECT_GT(glm::dot(area, first), -1e-3F);
                sum += area;
            }
        }
        EXPECT_LT(glm::length(sum), 0.1F);
        EXPECT_FALSE(bounds_of(entity).empty());
    }
}

TEST(Primitives, TextureLiesInTheWorldAndNotInTheEntity) {
    MapEntity entity = cube("m");
    entity.args = {{"origin", "0 32 16"}};
    const model::Surface wall = surfaces_of(entity).at(0); // It faces +X.
    ASSERT_EQ(wall.vertices.size(), 4);
    for (const model::Vertex& vertex : wall.vertices) {
        EXPECT_FLOAT_EQ(vertex.uv.x, (vertex.position.y + 32) / 16);
        EXPECT_FLOAT_EQ(vertex.uv.y, -(vertex.position.z + 16) / 16);
    }
}

TEST(Primitives, PatchFollowsItsCurveAndIsCutOnlyWhereItBends) {
    Patch arch{.width = 3};
    for (int i = 0; i < 9; ++i) {
        arch.points.push_back({{i % 3 * 64, i / 3 * 64, i % 3 == 1 ? 128 : 0}});
    }
    const model::Surface surface = surfaces_of({.patches = {arch}}).at(0);
    EXPECT_EQ(surface.vertices.size(), 2 * 14);
    for (const model::Vertex& vertex : surface.vertices) {
        const float t = vertex.position.x / 128;
        EXPECT_NEAR(vertex.position.z, 256 * t * (1 - t), 1e-3);
        EXPECT_GT(vertex.normal.z, 0.4F);
    }
    arch.subdivisions = {4, 2};
    EXPECT_EQ(surfaces_of({.patches = {arch}}).at(0).indices.size(), 4 * 2 * 6);
}

TEST(Looks, ToolsAreUnseenAndSolidAsTheirNamesSay) {
    for (const auto& [name, solid] : std::map<std::string, bool>{{"common/caulk", true},
                                                                 {"tdm_collision_metal", true},
                                                                 {"common/player_clip", true},
                                                                 {"common/nodrawsolid", true},
                                                                 {"common/nodraw", false},
                                                                 {"common/trigonce", false},
                                                                 {"editor/visportal", false}}) {
        Set set;
        const auto asset = set.scenery.primitives(cube("textures/" + name));
        set.draw(asset);
        EXPECT_THAT(set.view.parts, IsEmpty()) << name;
        EXPECT_EQ(asset->instantiate({})->collider() != nullptr, solid) << name;
        EXPECT_THAT(set.warned(), IsEmpty());
    }
}

TEST(Looks, ImageIsTheDiffuseThenTheEditorsThenTheNamesake) {
    const std::string declared = "t/m { qer_editorimage t/e  diffusemap t/d.tga }";
    test::FileMap files{
        {"materials/a.mtr", declared}, {"t/m.png", red}, {"t/e.jpg", red}, {"dds/t/d.dds", red}};
    for (const char* wanted : {"dds/t/d.dds", "t/e.jpg", "t/m.png"}) {
        Set set{files};
        set.draw(set.scenery.primitives(cube("T/M")));
        EXPECT_THAT(set.view.items(Pass::solid).at(0).material.base.texture->name,
                    EndsWith(wanted));
        EXPECT_THAT(set.warned(), IsEmpty());
        files.erase(wanted);
    }
}

TEST(Looks, BlendedStageIsUnlitAndMissingMaterialsMakeOneWarning) {
    Set set{{{"materials/a.mtr", "glow { twosided { blend add map white.png } }"}}};
    const Map map{.entities = {cube("glow"), cube("t/a"), cube("t/b")}};
    set.draw(set.scenery.whole(map));
    const Material glow = set.view.items(Pass::blended).at(0).material;
    EXPECT_EQ(glow.blend, Blend::add_whole);
    EXPECT_TRUE(glow.two_sided && !glow.lit && !glow.depth_write);
    EXPECT_TRUE(set.view.items(Pass::solid).at(1).material.base.texture->stand_in);
    EXPECT_THAT(set.warned(), ElementsAre("material-missing"));
}

TEST(Looks, MissingImageOfAGrateStillHasGaps) {
    Set set{{{"materials/a.mtr", "a { { blend diffusemap  map gone.png  alphatest 0.5 } }"}}};
    set.draw(set.scenery.whole({.entities = {cube("a")}}));
    const diorama::Material& grate = set.view.items(Pass::solid).at(0).material;
    EXPECT_GT(grate.alpha_cutoff, 0);
    EXPECT_THAT(grate.base.texture->levels[0].pixels, testing::Contains(0));
}

TEST(Looks, WhatAMaterialAsksForInVainIsNotedOnceForEachKind) {
    Set set{{{"materials/a.mtr", R"(a { diffusemap white.png  bumpmap n.png }
        b { deform sprite { blend specularmap  map s.png } { map white.png  rgb sintable[time] } }
        unused { guisurf entity })"}}};
    set.draw(set.scenery.whole({.entities = {cube("a"), cube("b")}}));
    std::vector<std::string> said;
    for (const Diagnostic& note : set.loader.warnings().take()) {
        said.push_back(note.message);
    }
    EXPECT_THAT(said, ElementsAre("Diorama ignores the deforms of materials"));
}

TEST(Looks, BatchesOutOfSightAreLeftOut) {
    Set set;
    MapEntity entity = cube("m");
    entity.brushes.push_back(box({0, 5000, 0}, {8, 5008, 8}, "m"));
    const auto asset = set.scenery.primitives(entity);
    set.draw(asset);
    EXPECT_EQ(set.view.items(Pass::solid).size(), 1);
    set.options.culling = Culling::none;
    set.draw(asset);
    EXPECT_EQ(set.view.items(Pass::solid).size(), 1 + 2);
}

TEST(Looks, TrianglesPastTheLimitAreLeftOut) {
    Set set{{}, {.triangles = 5}};
    set.draw(set.scenery.primitives(cube("white")));
    EXPECT_EQ(triangle_count(set.view, set.view.items(Pass::solid).at(0)), 4);
    EXPECT_EQ(set.warned().size(), 1);
}

TEST(Looks, ModelWearsItsMaterialOrItsSkinsAtItsOffset) {
    Set set{{{"m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl cloth\nf 1 2 3\n"},
             {"materials/a.mtr", "cloth { diffusemap white } dyed { diffusemap red }"},
             {"skins/a.skin", "festive { model m.obj  cloth dyed }"},
             {"def/a.def", "model raised { mesh m.obj  skin festive  offset ( 0 0 4 ) }"},
             {"red.png", red}}};
    set.draw(set.scenery.model("m.obj", ""));
    set.draw(set.scenery.model("raised", ""));
    const std::vector<Item>& items = set.view.items(Pass::solid);
    EXPECT_THAT(items.at(0).material.base.texture->name, EndsWith("white.png"));
    EXPECT_THAT(items.at(1).material.base.texture->name, EndsWith("red.png"));
    EXPECT_EQ(triangle(set.view, items[1], 0)[2].position, (Vec3{0, 0, 5}));
    EXPECT_EQ(set.scenery.model("nothing.lwo", ""), nullptr);
    EXPECT_THAT(set.warned(), ElementsAre("model-missing"));
}

TEST(Looks, AseAloneWearsTheMaterialThatItsBitmapNames) {
    Set set{{{"materials/a.mtr", "textures/wall { diffusemap white }"},
             {"m.ase", R"(*3DSMAX_ASCIIEXPORT 200
*MATERIAL_LIST { *MATERIAL_COUNT 1
  *MATERIAL 0 { *MATERIAL_NAME "Material #1" *MAP_DIFFUSE { *MAP_CLASS "Bitmap"
    *BITMAP "C:\Game\base\textures\wall.tga" } } }
*GEOMOBJECT { *NODE_NAME "Slab"
  *MESH { *MESH_NUMVERTEX 3 *MESH_NUMFACES 1
    *MESH_VERTEX_LIST { *MESH_VERTEX 0 0 0 7 *MESH_VERTEX 1 1 0 7 *MESH_VERTEX 2 0 1 7 }
    *MESH_FACE_LIST { *MESH_FACE 0: A: 0 B: 1 C: 2 *MESH_SMOOTHING 1 *MESH_MTLID 0
  } }
  *MATERIAL_REF 0 })"}}};
    set.draw(test::must(set.loader.asset("m.ase")));
    const Item& item = set.view.items(Pass::solid).at(0);
    EXPECT_THAT(item.material.base.texture->name, EndsWith("white.png"));
    EXPECT_EQ(triangle(set.view, item, 0)[1].position, (Vec3{1, 0, 7}));
}

TEST(Looks, AseBitmapRightUnderBaseIsAMaterialToo) {
    Set set{{{"m.ase", R"(*3DSMAX_ASCIIEXPORT 200
*MATERIAL_LIST { *MATERIAL_COUNT 1 *MATERIAL 0 { *MAP_DIFFUSE { *BITMAP "\\base\brass" } } }
*GEOMOBJECT { *MESH { *MESH_NUMVERTEX 3 *MESH_NUMFACES 1
    *MESH_VERTEX_LIST { *MESH_VERTEX 0 0 0 7 *MESH_VERTEX 1 1 0 7 *MESH_VERTEX 2 0 1 7 }
    *MESH_FACE_LIST { *MESH_FACE 0: A: 0 B: 1 C: 2 *MESH_SMOOTHING 1 *MESH_MTLID 0
  } } })"}}};
    set.draw(set.scenery.model("m.ase", ""));
    EXPECT_THAT(set.warned(), ElementsAre("material-missing"));
}

TEST(Looks, SoundIsADeclarationOrABareFile) {
    Set set{{{"sound/a.sndshd", "hum { volume -6 maxDistance 2 looping sound/a.wav sound/b.ogg }"},
             {"sound/a.ogg", "a"},
             {"sound/b.ogg", "b"}}};
    const SoundShader& hum = *set.scenery.sound("hum");
    EXPECT_EQ(hum.sounds.size(), 2);
    EXPECT_EQ(hum.decibels, -6);
    EXPECT_FLOAT_EQ(hum.max_distance, 78.74F);
    EXPECT_TRUE(hum.looping);
    EXPECT_FALSE(set.scenery.sound("sound/b.ogg")->looping);
    EXPECT_EQ(set.scenery.sound("silence"), nullptr);
}

TEST(Primitives, Valve220SidesCountInTexelsOfTheEditorsImageFromTheWorldsOrigin) {
    const test::Rgba white{255, 255, 255, 255};
    Set set{{{"materials/a.mtr", "m { qer_editorimage small diffusemap large }"},
             {"small.png", test::png(4, std::vector(8, white))},
             {"large.png", test::png(8, std::vector(64, white))},
             {"plain.png", red}}};
    Materials materials{set.loader, set.decls};
    EXPECT_EQ(materials.editor_size("plain"), glm::vec2(1));
    EXPECT_EQ(materials.editor_size("unknown"), glm::vec2(64));

    MapEntity entity = cube("m");
    entity.args.set("origin", "100 0 0");
    entity.brushes[0].sides[0].texel_axes = {{{1, 0, 0, 4}, {0, 0, 0, 3}}};
    std::vector<glm::vec2> uvs;
    triangulate(
        entity,
        [&](const std::string& /*material*/, const model::Surface& surface) {
            uvs.push_back(surface.vertices.at(0).uv);
            return true;
        },
        [&](const std::string& name) { return materials.editor_size(name); });
    EXPECT_EQ(uvs.at(0), glm::vec2(28, 1.5F));
}

} // namespace
} // namespace diorama::idtech
