// A building's project file, lights, lightmap and table of visibility.
#include "stored/copy.hpp"

#include <algorithm>
#include <thread>

namespace diorama::test {
namespace {

class StoredBuilding : public testing::Test, protected Copy {
protected:
    StoredBuilding() : Copy{"1/building"} {}

    /// Down the row of rooms, with a lamp of each kind in sight.
    Image picture_of(std::string_view building, std::string_view options = {}) {
        run(fmt::format("render {} --eye 0.6,-0.3,1.5 --target 12,0.3,1.2 --fov 60 --size 128x96 "
                        "--doodad-set Feast {} -o picture.png",
                        building, options));
        Image picture = read_png(scratch / "picture.png");
        std::filesystem::remove(scratch / "picture.png");
        return picture;
    }

    /// By name, whether each is indoors.
    static std::map<std::string, bool> groups_of(const json& built) {
        std::map<std::string, bool> groups;
        for (const json& group : built["groups"]) {
            groups[group["name"]] = group["indoor"];
        }
        return groups;
    }
};

TEST_F(StoredBuilding, ProjectBuildsItsRoomsLightsAndDoodads) {
    const json doodad_sets = run("info hut.wmo")["doodad_sets"];
    std::filesystem::remove(scratch / "hut.wmo.lightmap"); // It is not the new building's.
    const json built = run("build hut.project.json -o new/hut.wmo");
    EXPECT_EQ(groups_of(built), (std::map<std::string, bool>{{"Outdoors", false},
                                                             {"Porch", true},
                                                             {"Hall", true},
                                                             {"Store", true},
                                                             {"Cellar", true}}));
    EXPECT_EQ(built["portals"].size(), 4);
    EXPECT_EQ(built["lights"], 4);
    EXPECT_TRUE(std::filesystem::exists(scratch / "new/World/Hut/hut_brick.blp"));
    EXPECT_EQ(run("info new/hut.wmo --data .")["doodad_sets"], doodad_sets);
    run("bake new/hut.wmo --data . -o new/hut.wmo --quality draft --texel-size 0.5");
    // Embree has only SSE2 on Windows; see tests/pinned/README.md.
    expect_pinned(stored("pins/rebuilt.png"), picture_of("new/hut.wmo", "--data ."),
                  on_windows() ? 2 : 1);
}

TEST_F(StoredBuilding, ProjectScalesMovesTrianglesAndAddsAndRemovesPortals) {
    const json built = run("build merged.project.json -o new/merged.wmo");
    EXPECT_FALSE(groups_of(built).at("Lid"));
    std::vector<long> places;
    for (const json& portal : built["portals"]) {
        places.push_back(std::lround(portal["corners"][0][0].get<double>()));
    }
    EXPECT_THAT(places, testing::Contains(31));
    EXPECT_THAT(places, testing::Each(testing::AnyOf(testing::Lt(8), testing::Gt(9))));
}

TEST_F(StoredBuilding, StarterProjectBuildsAndIsStillKnownToBeUnedited) {
    EXPECT_EQ(groups_of(run("build starter.project.json -o new/starter.wmo")).size(), 5);
    const std::string starter = read("starter.project.json");
    run("build hut.obj --up z --scale 2 -o starter.wmo");
    EXPECT_NE(read("starter.project.json"), starter);
}

TEST_F(StoredBuilding, LightsBakeToTheSameLight) {
    std::filesystem::remove(scratch / "hut.wmo.lightmap");
    const json baked = run("bake hut.wmo -o new/hut.wmo --quality draft --texel-size 0.5");
    EXPECT_EQ(baked["lamps"], 2);
    EXPECT_EQ(baked["glowing_triangles"], 2);
    expect_pinned(stored("pins/baked.png"), picture_of("new/hut.wmo"));
}

TEST_F(StoredBuilding, LightmapIsShown) {
    EXPECT_EQ(run("info hut.wmo")["has_lightmap"], true);
    const Image lit = picture_of("hut.wmo");
    expect_pinned(stored("pins/lightmap.png"), lit);
    EXPECT_NE(differences(lit, picture_of("hut.wmo", "--lightmaps off")), "");
}

/// The last room is three portals from the first, too far to be loaded ahead but for the table.
TEST_F(StoredBuilding, VisibilityTableLoadsAheadTheRoomThatMayBeSeen) {
    const json info = run("info hut.wmo");
    EXPECT_EQ(info["has_visibility"], true);
    Stage stage{mounted(scratch.path())};
    must(stage.add("hut.wmo"));
    const FrameOptions at_the_wall{.camera = {.eye = {2, 0, 1.5F}, .target = {2, 2, 1.5F}},
                                   .wait_for_rooms = false};
    Frame frame;
    stage.build_frame({.camera = at_the_wall.camera}, frame);
    ASSERT_EQ(frame.views[0].buildings.at(0).loaded_groups.size(), 1);
    // The wait is long only so that a broken test ends.
    for (int tries = 0; tries < 3000; ++tries, std::this_thread::sleep_for(10ms)) {
        stage.build_frame(at_the_wall, frame);
        if (frame.views[0].buildings.at(0).loaded_groups.size() == info["groups"].size()) {
            break;
        }
    }
    EXPECT_THAT(frame.views[0].buildings.at(0).visible_groups, testing::SizeIs(1));
    EXPECT_THAT(frame.views[0].buildings.at(0).loaded_groups, ElementsAre(0, 1, 2, 3, 4));
    EXPECT_THAT(codes(stage.take_warnings()), IsEmpty());
}

TEST(StoredLightmap, SecondVersionIsShownAndKnowsItsTextures) {
    Copy copy{"2/building"};
    EXPECT_EQ(copy.run("info floor.wmo")["has_lightmap"], true);
    copy.scratch.write("Textures/floor_wall.blp",
                       read_bytes(stored("1/building/World/Hut/hut_brick.blp")));
    EXPECT_EQ(copy.shell("diorama info floor.wmo"), 0);
    EXPECT_THAT(copy.err, HasSubstr("stale-lightmap"));
}

TEST(StoredReceipt, LetsABuildReplaceItsOwnTexture) {
    Copy copy{"2/building"};
    const std::string before = copy.read("Textures/floor_wall.blp");
    copy.scratch.write("floor.mtl", "newmtl Wall\nKd 1 1 0\n");
    EXPECT_EQ(copy.shell("diorama build floor.project.json -o floor.wmo"), 0) << copy.err;
    EXPECT_NE(copy.read("Textures/floor_wall.blp"), before);
}

} // namespace
} // namespace diorama::test
