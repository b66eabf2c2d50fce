#include "model/idtech/reading.hpp"

namespace diorama::importing {
namespace {

/// A floor that faces +Z and a wall that faces +X, which share an edge.
const std::string corner_ase = R"(*3DSMAX_ASCIIEXPORT 200
*MATERIAL_LIST {
  *MATERIAL_COUNT 1
  *MATERIAL 0 { *MATERIAL_NAME "first" *MAP_DIFFUSE { *BITMAP "C:\my doom\base\a.tga" } }
  *MATERIAL 1 { *MATERIAL_NAME "second" *MATERIAL_DIFFUSE 1 0.5 0 }
}
*GEOMOBJECT {
  *NODE_NAME "the {corner}"
  *NODE_TM { *TM_ROW0 1 0 0 *TM_ROW3 5 5 5 }
  *MESH {
    *MESH_NUMVERTEX 4
    *MESH_NUMFACES 2
    *MESH_VERTEX_LIST {
      *MESH_VERTEX 0 0 0 0
      *MESH_VERTEX 1 1.0 0 0
      *MESH_VERTEX 2 0 1 0
      *MESH_VERTEX 3 0 0 1
    }
    *MESH_FACE_LIST {
      *MESH_FACE 0: A: 0 B: 1 C: 2 AB: 1 *MESH_SMOOTHING *MESH_MTLID 0
      *MESH_FACE 1: A: 0 B: 2 C: 3 *MESH_MTLID 1
    }
    *MESH_TVERTLIST { *MESH_TVERT 0 0.25 0.25 0 }
    *MESH_TFACELIST { *MESH_TFACE 0 0 0 0 *MESH_TFACE 1 0 0 0 }
    *LAST_IN_MESH
  }
  *LAST_IN_OBJECT
}
)";

Read corner_with(std::string_view from, std::string_view to, Reading reading = Reading::whole) {
    return must(read(Kind::ase, replaced(corner_ase, from, to), reading));
}

TEST(Ase, VerticesAreInTheWorldWhateverTheMatrixSays) {
    const model::Model model = model::flatten(corner_with("*TM_ROW0 1", "*TM_ROW0 -1").model);
    EXPECT_EQ(model.meshes.at(0).name, "the {corner}");
    EXPECT_EQ(area_of(model.meshes[0].surfaces.at(0)), glm::vec3(1, 0, 1));
    EXPECT_EQ(model.meshes[0].surfaces[0].vertices.at(0).position, glm::vec3(0));
    EXPECT_EQ(model.up, model::Up::z);
}

TEST(Ase, MaterialIsTheFirstUnlessOneIsNamedAndTheCountIsIgnored) {
    const Read first = must(read(Kind::ase, corner_ase));
    EXPECT_EQ(first.model.textures.at(first.material().base.value().texture).name,
              "C:\\my doom\\base\\a.tga");
    EXPECT_EQ(corner_with("*LAST_IN_OBJECT", "*MATERIAL_REF 1").material().color,
              glm::vec4(1, 0.5F, 0, 1));
    EXPECT_THAT(test::codes(corner_with("*LAST_IN_OBJECT", "*MATERIAL_REF 2").warnings),
                ElementsAre("mesh-material-absent"));
}

TEST(Ase, UvsAreTiledMovedAndThenTurned) {
    const std::string moved = "*UVW_U_TILING 2 *UVW_V_TILING 4 *UVW_U_OFFSET 3 *UVW_V_OFFSET 5 ";
    EXPECT_EQ(corner_with("*BITMAP", moved + "*BITMAP").at({0, 0, 0}).uv, glm::vec2(-2.5F, 8));
    EXPECT_THAT(corner_with("*BITMAP", moved + "*UVW_ANGLE 1.5707963 *BITMAP").at({0, 0, 0}).uv,
                IsNear(glm::vec2(8, 2.5F)));
}

TEST(Ase, NormalsAreTurnedByTheMatrixOrElseAveraged) {
    EXPECT_THAT(must(read(Kind::ase, corner_ase)).at({0, 1, 0}).normal,
                IsNear(glm::normalize(glm::vec3(1, 0, 1))));
    const std::string stored =
        replaced(corner_ase, "*LAST_IN_MESH",
                 "*MESH_NORMALS { *MESH_FACENORMAL 0 -1.#IND 0 1 *MESH_VERTEXNORMAL 1 1 0 0 }");
    EXPECT_EQ(must(read(Kind::ase, replaced(stored, "ROW0 1 0", "ROW0 0 2"))).at({1, 0, 0}).normal,
              glm::vec3(0, 1, 0));
}

TEST(Ase, DecimalCommasAreRead) {
    EXPECT_EQ(area_of(corner_with("1.0", "2,5").surface()), glm::vec3(1, 0, 2.5F));
}

TEST(Ase, SubmaterialsAreKeptWholeAndTheGameTakesTheLast) {
    const std::string_view from = "*MATERIAL_NAME \"first\"";
    const std::string_view to = "*SUBMATERIAL 0 { *MAP_DIFFUSE { *BITMAP \"x\" } } "
                                "*SUBMATERIAL 1 { *MATERIAL_NAME \"last\" }";
    const Read whole = corner_with(from, to);
    EXPECT_EQ(whole.model.meshes.at(0).surfaces.size(), 2);
    EXPECT_EQ(whole.warnings.at(0).severity, Severity::note);
    const Read in_game = corner_with(from, to, Reading::as_game);
    EXPECT_EQ(in_game.surface().indices.size(), 6);
    EXPECT_EQ(in_game.material().name, "last");
    EXPECT_EQ(in_game.warnings.at(0).code, "mesh-differs-in-game");
    EXPECT_EQ(in_game.warnings[0].severity, Severity::warning);
}

TEST(Ase, GameTakesTheLastMappingChannel) {
    const std::string_view channel =
        "*MESH_MAPPINGCHANNEL 2 { *MESH_TVERTLIST { *MESH_TVERT 0 1 1 }"
        "*MESH_TFACELIST { *MESH_TFACE 0 0 0 0 *MESH_TFACE 1 0 0 0 } }";
    EXPECT_EQ(corner_with("*LAST_IN_MESH", channel).at({0, 0, 0}).uv, glm::vec2(0.25F, 0.75F));
    EXPECT_EQ(corner_with("*LAST_IN_MESH", channel, Reading::as_game).at({0, 0, 0}).uv,
              glm::vec2(1, 0));
}

TEST(Ase, LightInAGroupKeepsItsOwnPlace) {
    const model::Model model = model::flatten(must(read(Kind::ase, corner_ase + R"(*GROUP "g" {
        *LIGHTOBJECT { *NODE_NAME "lamp" *LIGHT_TYPE Target
          *NODE_TM { *TM_ROW3 1 2 3 } *NODE_TM { *NODE_NAME "lamp.Target" *TM_ROW3 0 0 0 }
          *LIGHT_SETTINGS { *LIGHT_COLOR 0.5 0 0 *LIGHT_INTENS 4 } } })"))
                                                  .model);
    const model::Light& light = model.lights.at(0);
    EXPECT_EQ(light.name, "lamp");
    EXPECT_EQ(light.kind, model::Light::Kind::spot);
    EXPECT_EQ(light.position, glm::vec3(1, 2, 3));
    EXPECT_EQ(light.color * light.intensity, glm::vec3(2, 0, 0));
}

TEST(Ase, DamageIsAnErrorWithItsLine) {
    const auto line_of = [](std::string_view from, std::string_view to) {
        return failure(read(Kind::ase, replaced(corner_ase, from, to))).line;
    };
    EXPECT_EQ(line_of("*MESH_VERTEX 1 1.0 0 0", ""), 18);
    EXPECT_EQ(line_of("1.0", "1.o"), 15);
    EXPECT_EQ(line_of("C: 3", "C: 4"), 21);
    EXPECT_EQ(line_of("*LAST_IN_OBJECT\n}", "*LAST_IN_OBJECT"), 27);
    EXPECT_THAT(failure(read(Kind::ase, corner_ase, Reading::whole, {.triangles = 1})).message,
                HasSubstr("triangles"));
    expect_damage_is_survived(Kind::ase, corner_ase);
}

} // namespace
} // namespace diorama::importing
