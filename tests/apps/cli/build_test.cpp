#include "command.hpp"

namespace diorama::test {
namespace {

class BuildCommand : public Command {
protected:
    /// With Y up: a hut of 6 by 3 by 6 whose walls are sheets, with a door in the wall at z = 6.
    BuildCommand() {
        scratch.write("art/hut.mtl", "newmtl Wall\nmap_Kd wall.png\n");
        scratch.write("art/wall.png", png(1, {{0, 255, 0, 255}}));
        scratch.write("art/hut.obj", R"(mtllib hut.mtl
o Hut
v 0 0 0
v 6 0 0
v 6 0 6
v 0 0 6
v 0 3 0
v 6 3 0
v 6 3 6
v 0 3 6
v 2 0 6
v 3 0 6
v 3 2 6
v 2 2 6
usemtl Wall
f 1 2 3 4
f 8 7 6 5
f 1 5 6 2
f 2 6 7 3
f 1 4 8 5
f 4 9 12 8
f 12 11 7 8
f 10 3 7 11
)");
    }
};

TEST_F(BuildCommand, MakesABuildingThatRendersWithNoMoreOptions) {
    const json built =
        run("build art/hut.obj -o out/hut.wmo --game-path World/Hut --json").lines().at(0);
    EXPECT_EQ(built["groups"].size(), 2U);
    EXPECT_EQ(built["groups"][1]["indoor"], true);
    EXPECT_EQ(built["portals"][0]["groups"], json({0, 1}));
    EXPECT_EQ(built["portals"][0]["corners"][0][1], -6);
    for (const char* file :
         {"hut_001.wmo", "hut.wmo.vis", "hut.wmo.lights", "World/Hut/hut_wall.blp"}) {
        EXPECT_TRUE(exists(std::string{"out/"} + file)) << file;
    }
    EXPECT_EQ(run("render out/hut.wmo -o hut.png --size 32").err, "");
    const Rgba middle = pixel(picture("hut.png"), 16, 16);
    EXPECT_GT(middle[1], middle[0] + 60);
}

TEST_F(BuildCommand, UpAndScaleAreKeptInTheStarterProject) {
    const json built =
        run("build art/hut.obj -o out/hut.wmo --up z --scale 2 --json").lines().at(0);
    EXPECT_EQ(built["groups"][0]["maximum"], json({12, 6, 12}));
    const std::string first = text("out/hut.wmo");
    EXPECT_EQ(run("build out/hut.project.json -o again/hut.wmo").status, 0);
    EXPECT_EQ(text("again/hut.wmo"), first);
}

TEST_F(BuildCommand, ABuildingKeepsItsAxesThroughGltf) {
    const json built = run("build art/hut.obj -o hut.wmo --json").lines().at(0);
    run("convert hut.wmo -o copy.glb");
    const json again = run("build copy.glb -o copy.wmo --json").lines().at(0);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        EXPECT_NEAR(again["portals"].at(0)["corners"][0][axis],
                    built["portals"][0]["corners"][0][axis], 0.01);
    }
}

TEST_F(BuildCommand, AnEditedProjectIsNeverOverwritten) {
    run("build art/hut.obj -o hut.wmo --scale 2");
    run("build art/hut.obj -o hut.wmo");
    std::string project = text("hut.project.json");
    EXPECT_EQ(project.find("scale"), std::string::npos);
    project.replace(project.find("Room 1"), 6, "Parlour");
    scratch.write("hut.project.json", project);
    EXPECT_THAT(run("build art/hut.obj -o hut.wmo").err, HasSubstr("project-not-used"));
    EXPECT_EQ(run("build hut.project.json -o hut.wmo --json").lines().at(0)["groups"][1]["name"],
              "Parlour");
    EXPECT_EQ(text("hut.project.json"), project);
}

TEST_F(BuildCommand, BadInputIsNamedAndNothingIsWritten) {
    EXPECT_EQ(run("build art/hut.obj -o art/hut.obj").status, 2);
    EXPECT_EQ(run("build art/hut.obj -o hut.wmo --game-path ../up").status, 2);
    EXPECT_THAT(run("build m.mdl -o hut.wmo").err, HasSubstr("m.mdl: error"));
    scratch.write("p.json", R"({"format": "diorama-project", "version": 1, "mesh": "gone.obj"})");
    const Outcome gone = run("build p.json -o hut.wmo");
    EXPECT_EQ(gone.status, 3);
    EXPECT_THAT(gone.err, testing::AllOf(HasSubstr("gone.obj"), HasSubstr("p.json")));
    std::filesystem::remove(scratch / "art/wall.png");
    EXPECT_EQ(run("build art/hut.obj -o hut.wmo --strict").status, 3);
    EXPECT_FALSE(exists("hut.wmo"));
}

} // namespace
} // namespace diorama::test
