#include "model/idtech/reading.hpp"

namespace diorama::importing {
namespace {

/// The arm is turned a quarter about Z. Vertices 2 and 4 are at one place, on a floor and a wall.
const std::string arm_md5 = R"(MD5Version 10
commandline "-prefix "a" b"
numJoints 2
numMeshes 1
joints {
  "origin" -1 ( 0 0 7 ) ( 0 0 0 ) // a comment (with brackets)
  "arm" 0 (4 0 7) (0 0 -0.70710678)
}
mesh { /* another
  comment */ shader "models/imp"
  numverts 5
  vert 0 ( 0 0.25 ) 0 1
  vert 1 ( 0 0 ) 1 2
  vert 2 ( 0 0 ) 3 1
  vert 3 ( 0 0 ) 4 1
  vert 4 ( 1 1 ) 3 1
  numtris 2
  tri 0 0 2 1
  tri 1 0 3 4
  numweights 5
  weight 0 0 1 ( 0 0 0 )
  weight 1 0 0.5 ( 2 0 0 )
  weight 2 1 0.5 ( 0 2 0 )
  weight 3 0 1 ( 0 2 0 )
  weight 4 0 2 ( 0 0 -2.5 )
}
)";

TEST(Md5Mesh, VertexIsTheSumOfItsWeightsWhichAreNotScaled) {
    const model::Model model = model::flatten(must(read(Kind::md5mesh, arm_md5)).model);
    const model::Surface& surface = model.meshes.at(0).surfaces.at(0);
    EXPECT_THAT(surface.vertices.at(1).position, IsNear(glm::vec3(2, 0, 7)));
    EXPECT_THAT(surface.vertices.at(3).position, IsNear(glm::vec3(0, 0, 9)));
    EXPECT_EQ(surface.vertices[0].uv, glm::vec2(0, 0.25F));
    EXPECT_THAT(area_of(surface), IsNear(glm::vec3(4, 0, 4)));
    EXPECT_EQ(model.materials.at(surface.material).name, "models/imp");
}

TEST(Md5Mesh, NormalsAreAveragedAcrossVerticesAtOnePlace) {
    const Read mesh = must(read(Kind::md5mesh, arm_md5));
    for (const int vertex : {0, 2, 4}) {
        EXPECT_THAT(mesh.surface().vertices.at(vertex).normal,
                    IsNear(glm::normalize(glm::vec3(1, 0, 1))));
    }
}

TEST(Md5Mesh, JointsMoveTheVerticesThatTheyHold) {
    model::Model model = must(read(Kind::md5mesh, arm_md5)).model;
    model::Node& arm = model.nodes.at(1);
    EXPECT_EQ(arm.name, "arm");
    EXPECT_EQ(arm.parent, 0);
    EXPECT_THAT(arm.pose.translation, IsNear(glm::vec3(4, 0, 0)));
    arm.pose.rotation = {0, 0, 0, 1};
    EXPECT_THAT(model::flatten(model).meshes.at(0).surfaces.at(0).vertices.at(1).position,
                IsNear(glm::vec3(3, 1, 7)));
}

TEST(Md5Mesh, DamageIsAnErrorWithItsLine) {
    const auto line_of = [](std::string_view from, std::string_view to) {
        return failure(read(Kind::md5mesh, replaced(arm_md5, from, to))).line;
    };
    EXPECT_EQ(line_of("Version 10", "Version 6"), 1);
    EXPECT_EQ(line_of("numverts 5", "numverts 2000000000"), 17);
    EXPECT_EQ(line_of("0 3 4", "0 3 5"), 19);
    EXPECT_EQ(line_of("weight 2 1", "weight 2 2"), 23);
    EXPECT_EQ(line_of(") 4 1", ") 4 2"), 26);
    EXPECT_THAT(failure(read(Kind::md5mesh, arm_md5, Reading::whole, {.nodes = 2})).message,
                HasSubstr("nodes"));
    expect_damage_is_survived(Kind::md5mesh, arm_md5);
}

} // namespace
} // namespace diorama::importing
