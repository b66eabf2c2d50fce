#include "diorama/renderer.hpp"
#include "support/dungeon_visit.hpp"

namespace diorama::test {
namespace {

namespace flag = wow::wmo::group_flag;

/// Compares pictures from random places, and returns the share of groups that portals kept.
double expect_same_pixels(const MazeOptions& options, float turn, float placed_turn = 0,
                          float scale = 1) {
    constexpr int cameras = 60;
    const glm::vec3 shift{40, -7, 3};
    const Carving carving = maze(options);
    Visit visit{Dungeon{carving, turn},
                {.transform = placement(core::plain(shift), placed_turn, scale)}};
    Renderer renderer = must(Renderer::create({.samples = 1}));
    Dice dice{options.seed};
    std::size_t kept = 0;
    for (int i = 0; i < cameras; ++i) {
        const glm::vec3 place = dice.place(carving);
        const glm::vec3 eye = turned(place, turn + placed_turn) * scale + shift;
        const glm::vec3 way = dice.way() * 5.0F * scale;
        const Whereabouts where = visit.from(looking(eye, way));
        const Image culled = must(renderer.render(visit.frame));
        kept += where.visible_groups.size();
        EXPECT_EQ(where.group.value_or(options.rooms), carving.group_at(place)) << "camera " << i;
        EXPECT_TRUE(options.shell || pixel(culled, 32, 32) != black) << "camera " << i;
        visit.view(looking(eye, way, Culling::none));
        EXPECT_TRUE(culled == must(renderer.render(visit.frame))) << "camera " << i;
    }
    EXPECT_THAT(visit.warnings(), testing::IsEmpty());
    return static_cast<double>(kept) / static_cast<double>(cameras * options.rooms);
}

TEST(PortalCulling, ChangesNoPixelInAMaze) {
    EXPECT_LT(expect_same_pixels({.seed = 1}, 0), 0.35);
}

TEST(PortalCulling, ChangesNoPixelWhereBoxesOverlap) {
    EXPECT_LT(expect_same_pixels({.seed = 2}, 37), 0.35);
}

TEST(PortalCulling, ChangesNoPixelInOrAroundAShell) {
    EXPECT_LT(expect_same_pixels({.rooms = 9, .seed = 3, .shell = true}, 111), 0.5);
}

TEST(PortalCulling, ChangesNoPixelInABuildingThatIsMovedTurnedAndScaled) {
    EXPECT_LT(expect_same_pixels({.seed = 4}, 0, 205, 30), 0.35);
}

TEST(PortalCulling, KeepsLessThanTheFrustumWhichKeepsLessThanAll) {
    Visit visit{row_of_rooms(5, true)};
    const auto seen = [&](Culling culling) {
        return visit.from(looking(in_row(1), {1, -0.5F, 0}, culling)).visible_groups;
    };
    EXPECT_EQ(seen(Culling::portals), (Groups{1, 2}));
    EXPECT_EQ(seen(Culling::frustum), (Groups{1, 2, 3, 4}));
    EXPECT_EQ(seen(Culling::none), (Groups{0, 1, 2, 3, 4}));
}

TEST(PortalCulling, HasNoLimitOfDepth) {
    EXPECT_EQ(Visit{row_of_rooms(24)}.seen(in_row(0), east).size(), 24U);
}

TEST(PortalCulling, SeesThroughBothDoorsOfACycle) {
    Carving carving;
    carving.carve(0, {{0, 0, 0}, {8, 7, 3}});
    carving.carve(1, {{9, 0, 0}, {11, 7, 3}});
    for (const auto& [room, y] : {std::pair{2U, 1.0F}, {3U, 5.0F}}) {
        carving.carve(1, {{8, y, 0}, {9, y + 1, 3}});
        carving.add_door({{8, y, 0}, {8, y + 1, 3}});
        carving.carve(room, {{11, y - 1, 0}, {14, y + 2, 3}});
        carving.add_door({{11, y - 1, 0}, {11, y + 2, 3}});
    }
    Visit visit{carving};
    EXPECT_EQ(visit.seen({1, 3.5F, 2}, east), (Groups{0, 1, 2, 3}));
    EXPECT_EQ(visit.seen({1, 3.5F, 2}, {1, 0.9F, 0}), (Groups{0, 1, 3}));
    EXPECT_EQ(visit.seen({1, 3.5F, 2}, -east), Groups{0});
}

TEST(PortalCulling, AnEyeInADoorwaySeesBothRooms) {
    Visit visit{row_of_rooms(2)};
    for (const float x : {3.99F, 4.0F, 4.01F}) {
        EXPECT_EQ(visit.seen({x, 3, 2}, north), (Groups{0, 1})) << x;
        EXPECT_THAT(visit.seen({x, 3, 2}, east), testing::Contains(1)) << x;
        EXPECT_THAT(visit.seen({x, 3, 2}, -east), testing::Contains(0)) << x;
    }
}

TEST(PortalCulling, AStairwellsPortalIsTheFloorOfTheRoomAbove) {
    Carving carving;
    carving.carve(0, {{0, 0, 0}, {6, 6, 3}});
    carving.carve(0, {{0, 0, 3}, {1, 1, 9}}); // A chimney, so that its box holds the upper room.
    carving.carve(1, {{2, 2, 4}, {6, 6, 8}});
    carving.carve(1, {{3, 3, 3}, {5, 5, 4}});
    carving.add_door({{3, 3, 3}, {5, 5, 3}});
    Visit visit{carving};
    EXPECT_EQ(visit.from(looking({4, 4, 6}, east)).group, 1U);
    EXPECT_EQ(visit.from(looking({4, 4, 2}, east)).group, 0U);
    EXPECT_EQ(visit.seen({4, 4, 6}, {0.2F, 0, -1}), (Groups{0, 1}));
    EXPECT_EQ(visit.seen({4, 4, 6}, {1, 0, 1}), Groups{1});
    EXPECT_EQ(visit.seen({4, 4, 1}, {0.2F, 0, 1}), (Groups{0, 1}));
}

TEST(PortalCulling, TheOutdoorsAndTheRoomsSeeEachOtherOnlyThroughTheEntrance) {
    Visit visit{maze({.rooms = 1, .shell = true})};
    EXPECT_EQ(visit.from(looking({-9, 4, 2}, east)).group, std::nullopt);
    EXPECT_EQ(visit.seen({-9, 4, 2}, east), (Groups{0, 1}));
    EXPECT_EQ(visit.seen({19, 4, 2}, -east), Groups{1});
    EXPECT_EQ(visit.seen({4, 4, 2}, -east), (Groups{0, 1}));
    EXPECT_EQ(visit.seen({4, 4, 2}, east), Groups{0});
}

TEST(PortalCulling, APortalWithOneReferenceIsSeenThroughFromBothSides) {
    for (const int lost : {0, 1}) {
        Dungeon dungeon{row_of_rooms(2)};
        dungeon.root.portal_references.erase(dungeon.root.portal_references.begin() + lost);
        Visit visit{dungeon};
        EXPECT_EQ(visit.seen(in_row(0), east), (Groups{0, 1}));
        EXPECT_EQ(visit.seen(in_row(1), -east), (Groups{0, 1}));
    }
}

TEST(PortalCulling, APortalToNoGroupWarnsAndHidesNothing) {
    Dungeon dungeon{row_of_rooms(2)};
    dungeon.root.portal_references[0].group_beyond = 99;
    Visit visit{dungeon};
    EXPECT_EQ(visit.seen(in_row(0), east), (Groups{0, 1}));
    EXPECT_THAT(visit.warnings(), testing::ElementsAre("bad-portal"));
}

TEST(PortalCulling, AnAlwaysDrawnGroupShowsBehindWallsAndAnAntiportalNever) {
    Dungeon dungeon{row_of_rooms(5, true)};
    dungeon.add_flags(4, flag::always_drawn);
    dungeon.add_flags(1, flag::antiportal);
    Visit visit{dungeon};
    EXPECT_EQ(visit.seen(in_row(0), east), (Groups{0, 4}));
    EXPECT_EQ(visit.from(looking(in_row(0), east, Culling::none)).visible_groups,
              (Groups{0, 2, 3, 4}));
}

TEST(PortalCulling, ASplitChildIsSeenWithItsParentAndStandsForIt) {
    Carving carving = row_of_rooms(3, true);
    carving.carve(3, {{5, 2, 0}, {9, 4, 4}});
    Dungeon dungeon{carving};
    dungeon.add_flags(1, 0, flag::split_parent);
    dungeon.add_flags(3, 0, flag::split_child);
    dungeon.groups[1].header.split_relative = 3;
    dungeon.groups[3].header.split_relative = 1;
    Visit visit{dungeon};
    EXPECT_EQ(visit.from(looking(in_row(1), east)).group, 1U);
    EXPECT_THAT(visit.seen({3, 5.9F, 2}, {1, -0.4F, 0}), testing::IsSupersetOf({0, 1, 3}));
    EXPECT_EQ(visit.seen({1, 1, 2}, {1, -0.4F, 0}), Groups{0});
}

TEST(Merging, AMaterialIsOneDrawCallOverAllGroups) {
    Visit visit{row_of_rooms(6)};
    const View& view = visit.view(looking(in_row(0), east, Culling::none));
    ASSERT_EQ(view.items(Pass::solid).size(), Dungeon::material_count);
    for (const Item& item : view.items(Pass::solid)) {
        EXPECT_EQ(std::get<MeshRange>(item.geometry).part_count, 3U);
    }
}

TEST(Merging, JoinsEqualMaterialsButNotThoseThatOnlyShareATexture) {
    Dungeon dungeon{row_of_rooms(2)};
    std::ranges::fill(dungeon.root.materials, wow::wmo::Material{});
    dungeon.root.materials[4].flags = wow::wmo::Material::two_sided;
    Visit visit{dungeon};
    EXPECT_EQ(visit.view(looking(in_row(0), east, Culling::none)).items(Pass::solid).size(), 2U);
}

} // namespace
} // namespace diorama::test
