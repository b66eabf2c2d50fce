#include "support/dungeon_visit.hpp"

namespace diorama::test {
namespace {

namespace wmo = wow::wmo;

/// From the hall's west end, where the far wall is 11 away.
float distance_east(const Visit& visit, float y = 6) {
    return visit.stage.cast_ray({1, y, 1}, {1, 0, 0}).value().distance;
}

/// Every triangle in turn, in double precision (Möller and Trumbore, 1997).
double nearest_by_brute_force(const Dungeon& dungeon, glm::dvec3 origin, glm::dvec3 way) {
    double nearest = std::numeric_limits<double>::infinity();
    for (const wmo::Group& group : dungeon.groups) {
        for (std::size_t i = 0; i < group.indices.size(); i += 3) {
            const glm::dvec3 a{group.positions[group.indices[i]]};
            const glm::dvec3 ab = glm::dvec3{group.positions[group.indices[i + 1]]} - a;
            const glm::dvec3 ac = glm::dvec3{group.positions[group.indices[i + 2]]} - a;
            const glm::dvec3 p = glm::cross(way, ac);
            const glm::dvec3 q = glm::cross(origin - a, ab);
            const glm::dvec3 found =
                glm::dvec3{glm::dot(origin - a, p), glm::dot(way, q), glm::dot(ac, q)} /
                glm::dot(ab, p);
            if (found.x >= 0 && found.y >= 0 && found.x + found.y <= 1 && found.z >= 0) {
                nearest = std::min(nearest, found.z);
            }
        }
    }
    return nearest;
}

TEST(Solidity, FollowsTheFlagsOfEachTriangle) {
    const auto blocks = [](std::uint8_t flags, std::uint8_t material = 0) {
        Dungeon dungeon{hall()};
        dungeon.add_quad(0, {5, 0, 0}, 12.0F * north, 8.0F * upward, {flags, material});
        return distance_east(Visit{dungeon}) < 5;
    };
    for (const std::uint8_t solid : {0x20, 0x60, 0x21, 0x08, 0x48, 0x0C, 0x2C}) {
        EXPECT_TRUE(blocks(solid)) << int{solid};
    }
    for (const std::uint8_t passable : {0x24, 0x64, 0x25, 0x04, 0x00}) {
        EXPECT_FALSE(blocks(passable)) << int{passable};
    }
    EXPECT_TRUE(blocks(0, 0xFF));
}

TEST(Solidity, AGroupWithNoBatchesIsSolidAndNotDrawn) {
    Dungeon dungeon{hall()};
    dungeon.groups[0].batches.clear();
    dungeon.groups[0].header.interior_batches = 0;
    std::ranges::fill(dungeon.groups[0].faces, wmo::Face{0, 0xFF});
    Visit visit{dungeon};
    EXPECT_NEAR(distance_east(visit), 11, 1e-4);
    EXPECT_TRUE(visit.view(looking({1, 6, 1}, east)).items(Pass::solid).empty());
}

TEST(Solidity, AntiportalAndUnreachableGroupsAreLeftOut) {
    Dungeon dungeon{row_of_rooms(4)};
    dungeon.add_flags(0, wmo::group_flag::antiportal);
    dungeon.add_flags(1, wmo::group_flag::unreachable);
    const std::string_view name{"antiportal\0", 11};
    dungeon.root.group_names.assign(name.begin(), name.end());
    dungeon.root.groups[2].name = 0;
    const Visit visit{dungeon};
    EXPECT_NEAR(distance_east(visit, 1), 14, 1e-4);
    EXPECT_FALSE(visit.stage.move_capsule({}, {2, 1, 0.1F}, {11, 0, 0}).blocked);
}

TEST(Solidity, AGroupsOwnFileMayLeaveItOut) {
    Dungeon dungeon{row_of_rooms(4)};
    dungeon.groups[0].header.flags |= wmo::group_flag::antiportal;
    dungeon.groups[1].header.flags |= wmo::group_flag::unreachable;
    EXPECT_NEAR(distance_east(Visit{dungeon}, 1), 9, 1e-4);
}

TEST(Solidity, DoodadsOfTheActiveSetsBlockWhereTheyStand) {
    Dungeon dungeon{hall()};
    dungeon.add_doodad_set("Set_$DefaultGlobal", {.position = {9, 6, 0}}, {0});
    dungeon.add_doodad_set("Large", {.position = {5, 6, 0}, .scale = 3}, {0});
    dungeon.add_doodad_set(
        "Turned", {.position = {3, 6, 0}, .rotation = {0, 0, 0.38268343F, 0.92387953F}}, {0});
    EXPECT_NEAR(distance_east(Visit{dungeon}), 8, 1e-4);
    EXPECT_NEAR(distance_east(Visit{dungeon, {.doodad_set = "none"}}), 11, 1e-4);
    EXPECT_NEAR(distance_east(Visit{dungeon, {.doodad_set = "Large"}}, 8.5F), 4, 1e-4);
    const Visit visit{dungeon, {.doodad_set = "2"}};
    EXPECT_NEAR(distance_east(visit, 6.5F), 1.5, 1e-4);
    EXPECT_NEAR(distance_east(visit, 6.9F), 8, 1e-4);
    EXPECT_NEAR(visit.stage.move_capsule({}, {7, 6, 0}, {4, 0, 0}).feet.x, 8.65, 0.01);
}

TEST(Rays, MeetADoodadHoweverFarItReachesOutOfItsGroup) {
    Dungeon dungeon{hall()};
    dungeon.add_doodad_set("Bridge", {.position = {6, 6, 2}, .scale = 50}, {0}, true);
    const Visit visit{dungeon};
    EXPECT_NEAR(visit.stage.floor_height({50, 6, 9}).value_or(NAN), 2, 1e-3);
    EXPECT_NEAR(visit.stage.move_capsule({}, {50, 6, 3}, {0, 0, -2}).feet.z, 2, 0.05);
}

TEST(Rays, AgreeWithBruteForceInATurnedMaze) {
    const Carving carving = maze({.rooms = 6});
    const Dungeon dungeon{carving, 23};
    const Visit visit{dungeon};
    Dice dice{1};
    for (int i = 0; i < 100; ++i) {
        const glm::vec3 origin = turned(dice.place(carving), 23);
        const glm::vec3 way = dice.way();
        const RayHit hit = visit.stage.cast_ray(core::plain(origin), core::plain(way)).value();
        EXPECT_NEAR(hit.distance, nearest_by_brute_force(dungeon, origin, way), 1e-3);
        EXPECT_LT(glm::dot(core::to_glm(hit.normal), way), 0);
    }
}

TEST(Rays, DoNotSlipThroughSharedCorners) {
    const Visit visit{hall()};
    for (int y = 0; y <= 12; ++y) {
        for (int z = 0; z <= 8; ++z) {
            EXPECT_TRUE(visit.stage.cast_ray({3, 5, 2}, core::plain(glm::vec3{9, y - 5, z - 2})));
        }
    }
}

TEST(Rays, MeetABuildingWhereItIsPlacedAndNotWhenItIsHidden) {
    Visit visit{Dungeon{hall()}, {.transform = placement({100, 0, 10}, 90, 2)}};
    const RayHit hit = visit.stage.cast_ray({90, 4, 12}, {0, 7, 0}).value();
    EXPECT_NEAR(hit.distance, 20, 1e-3);
    EXPECT_TRUE(near(hit.position, {90, 24, 12}));
    EXPECT_TRUE(near(hit.normal, {0, -1, 0}));
    EXPECT_EQ(hit.instance, visit.id);
    EXPECT_FALSE(visit.stage.cast_ray({90, 4, 12}, {0, 7, 0}, 19));
    EXPECT_FALSE(visit.stage.cast_ray({90, 4, 12}, {0, 0, 0}));
    EXPECT_TRUE(near(visit.stage.move_capsule({}, {90, 4, 10}, {0, 30, 0}).feet, {90, 23.65F, 10}));
    visit.stage.show(visit.id, false);
    EXPECT_FALSE(visit.stage.cast_ray({90, 4, 12}, {0, 7, 0}));
}

TEST(Rays, LineOfSightPassesDoorsAndNotWalls) {
    const Visit visit{row_of_rooms(3)};
    EXPECT_TRUE(visit.stage.line_of_sight({1, 3, 2}, {13.9F, 3, 2}));
    EXPECT_FALSE(visit.stage.line_of_sight({1, 3, 2}, {14.1F, 3, 2}));
    EXPECT_FALSE(visit.stage.line_of_sight({7, 1, 2}, {1, 1, 2}));
    EXPECT_TRUE(visit.stage.line_of_sight({1, 3, 2}, {1, 3, 2}));
}

TEST(Rays, TheFloorIsTheFirstSolidSurfaceBelow) {
    Carving carving = hall();
    carving.fill({{0, 0, 3}, {6, 12, 3.5F}});
    const Visit visit{carving};
    EXPECT_NEAR(visit.stage.floor_height({2, 2, 6}).value(), 3.5, 1e-4);
    EXPECT_NEAR(visit.stage.floor_height({2, 2, 2}).value(), 0, 1e-4);
    EXPECT_NEAR(visit.stage.floor_height({8, 2, 6}).value(), 0, 1e-4);
    EXPECT_EQ(visit.stage.floor_height({20, 2, 6}), std::nullopt);
}

} // namespace
} // namespace diorama::test
