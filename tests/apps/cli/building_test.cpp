#include "command.hpp"
#include "support/dungeon_visit.hpp"

namespace diorama::test {
namespace {

class BuildingCommand : public Command {
protected:
    BuildingCommand() {
        dungeon.add_doodad_set("Set_$DefaultGlobal", {.position = {3, 3, 1}}, {0});
        dungeon.add_doodad_set("Feast", {.position = {2, 3, 1}}, {0});
        dungeon.write_to(scratch.path());
    }

    Outcome trace(const std::string& more = {}) const {
        return run("trace dungeon.wmo --show view --eye 1,3,2 --target 2,3,2 --fov 90 " + more);
    }
    json view(const std::string& more = {}) const { return trace(more).lines().at(0); }

    Dungeon dungeon{row_of_rooms(4, true)};
};

TEST_F(BuildingCommand, TraceSaysWhereTheCameraIsAndWhatItSees) {
    const json line = view("--doodad-set none");
    EXPECT_EQ(line["type"], "view");
    EXPECT_EQ(line["group"], 0);
    EXPECT_EQ(line["visible_groups"], json({0, 1}));
    EXPECT_EQ(line["loaded_groups"], json({0, 1}));
    EXPECT_EQ(line["hit"]["position"], json({4, 3, 2}));
    EXPECT_EQ(line["hit"]["normal"], json({-1, 0, 0}));
}

TEST_F(BuildingCommand, CenterOfABentRoomIsInIt) {
    Carving bent;
    bent.carve(0, {{0, 0, 0}, {20, 3, 4}});
    bent.carve(0, {{0, 0, 0}, {3, 20, 4}});
    Dungeon{bent}.write_to(scratch.path());
    const json center = run("info dungeon.wmo --json").lines().at(0)["groups"][0]["center"];
    EXPECT_EQ(
        bent.group_at({center[0].get<float>(), center[1].get<float>(), center[2].get<float>()}),
        0U);
}

TEST_F(BuildingCommand, CullingCanBeTurnedDown) {
    EXPECT_EQ(view("--culling frustum")["visible_groups"], json({0, 1, 2, 3}));
    const json all = view("--culling none");
    EXPECT_EQ(all["wall_batches"], 12);
    EXPECT_EQ(all["wall_draw_calls"], 6);
    EXPECT_THAT(trace("--culling walls").err, HasSubstr("frustum"));
}

TEST_F(BuildingCommand, ADoodadSetIsChosenByNameOrIndex) {
    EXPECT_EQ(view()["hit"]["distance"], 2);
    EXPECT_EQ(view("--doodad-set Feast")["hit"]["distance"], 1);
    EXPECT_EQ(view("--doodad-set 1")["hit"]["distance"], 1);
    const Outcome unknown = trace("--doodad-set Famine");
    EXPECT_NE(unknown.status, 0);
    EXPECT_THAT(unknown.err, HasSubstr("Feast"));
}

TEST_F(BuildingCommand, ThePlanGivesEachRoomItsOwnColour) {
    ASSERT_EQ(run("render dungeon.wmo --plan -o plan.png").status, 0);
    const Image plan = picture("plan.png");
    std::map<Rgba, int> areas;
    for (int y = 0; y < plan.height; ++y) {
        for (int x = 0; x < plan.width; ++x) {
            ++areas[pixel(plan, x, y)];
        }
    }
    const auto is_large = [&](const auto& one) {
        return one.second > plan.width * plan.height / 50;
    };
    EXPECT_EQ(std::ranges::count_if(areas, is_large), 5); // With the background.
    EXPECT_GT((areas[{255, 237, 64, 255}]), 0);           // The doors.
}

TEST_F(BuildingCommand, BakeSavesTheTableBesideTheBuildingAndMendsAStaleOne) {
    const std::string root = text("dungeon.wmo");
    const json baked = run("bake dungeon.wmo --visibility-only --json").lines().at(0);
    EXPECT_EQ(baked["groups"], 4);
    EXPECT_EQ(baked["mean_visible"], 3.5);
    EXPECT_EQ(text("dungeon.wmo"), root);
    EXPECT_EQ(trace().err, "");

    dungeon.root.portal_corners[2].z += 0.5F;
    dungeon.write_to(scratch.path());
    EXPECT_THAT(trace().err, HasSubstr("stale-visibility"));
    EXPECT_EQ(run("bake dungeon.wmo --visibility-only").err, "");
    EXPECT_EQ(trace().err, "");
}

TEST_F(BuildingCommand, BakeWithAnOutputCopiesTheBuildingAndLeavesTheOriginal) {
    ASSERT_EQ(run("bake dungeon.wmo --visibility-only -o copy.wmo").status, 0);
    EXPECT_EQ(text("copy.wmo"), text("dungeon.wmo"));
    EXPECT_EQ(text("copy_003.wmo"), text("dungeon_003.wmo"));
    EXPECT_TRUE(text("copy.wmo.vis").starts_with("DVIS"));
    EXPECT_FALSE(exists("dungeon.wmo.vis"));
}

TEST_F(BuildingCommand, BakeRefusesWhatIsNotARoot) {
    const Outcome outcome = run("bake dungeon_000.wmo --visibility-only");
    EXPECT_NE(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("dungeon_000.wmo"));
    EXPECT_FALSE(exists("dungeon_000.wmo.vis"));
}

} // namespace
} // namespace diorama::test
