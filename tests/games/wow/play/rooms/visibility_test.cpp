#include "support/dungeon_visit.hpp"
#include "table.hpp"

namespace diorama::test {
namespace {

using wow::VisibilityTable;

Groups potentially_seen(const VisibilityTable& table, std::optional<std::size_t> from) {
    Groups groups;
    for (std::size_t i = 0; i < table.groups; ++i) {
        if ((table.row(from)[i] & VisibilityTable::may_be_seen) != 0) {
            groups.push_back(i);
        }
    }
    return groups;
}

std::vector<int> distances_from(const VisibilityTable& table, std::optional<std::size_t> from) {
    std::vector<int> distances(table.groups);
    std::ranges::transform(table.row(from), distances.begin(),
                           [](std::uint8_t entry) { return entry & VisibilityTable::farthest; });
    return distances;
}

std::vector<std::string> warnings_with(const Dungeon& dungeon, const core::Bytes& side_file) {
    FileMap files = dungeon.files();
    files["dungeon.wmo.vis"] = core::as_text(side_file);
    Visit visit{files_of(files)};
    EXPECT_EQ(visit.seen(in_row(0), east), (Groups{0, 1, 2}));
    return visit.warnings();
}

TEST(PotentialSight, HoldsEveryGroupThatARayReachesAndFarFromAll) {
    for (const std::uint32_t seed : {1, 2, 3}) {
        const MazeOptions options{.rooms = 36, .seed = seed};
        const float turn = 41 * static_cast<float>(seed - 1);
        const Carving carving = maze(options);
        const Dungeon dungeon{carving, turn};
        const VisibilityTable table = table_of(dungeon);
        const Visit visit{dungeon};
        Dice dice{seed};
        int farthest = 0;
        for (int i = 0; i < 8000; ++i) {
            const glm::vec3 eye = dice.place(carving);
            const glm::vec3 aim = dice.in(carving.doors()[dice.below(carving.doors().size())]);
            const RayHit hit =
                visit.stage
                    .cast_ray(core::plain(turned(eye, turn)), core::plain(turned(aim - eye, turn)))
                    .value();
            const std::optional<std::size_t> seen = carving.group_at(
                turned(core::to_glm(hit.position) + core::to_glm(hit.normal) * 0.01F, -turn));
            if (seen) {
                ASSERT_THAT(potentially_seen(table, carving.group_at(eye)),
                            testing::Contains(*seen));
                farthest = std::max(farthest, distances_from(table, carving.group_at(eye))[*seen]);
            }
        }
        EXPECT_GE(farthest, 4);
        std::size_t total = 0;
        for (std::size_t room = 0; room < options.rooms; ++room) {
            total += potentially_seen(table, room).size();
        }
        EXPECT_LT(total, options.rooms * options.rooms / 2);
    }
}

TEST(PotentialSight, StopsWhereNoLinePassesAllTheDoors) {
    EXPECT_EQ(potentially_seen(table_of(Dungeon{row_of_rooms(5, true)}), 0), (Groups{0, 1, 2}));
    EXPECT_EQ(potentially_seen(table_of(Dungeon{row_of_rooms(5)}), 0), (Groups{0, 1, 2, 3, 4}));
}

TEST(PotentialSight, CountsPortalsFromEachGroupAndFromOutdoors) {
    EXPECT_THAT(distances_from(table_of(Dungeon{row_of_rooms(4)}), 1),
                testing::ElementsAre(1, 0, 1, 2));
    EXPECT_THAT(distances_from(table_of(Dungeon{maze({.rooms = 2, .shell = true})}), std::nullopt),
                testing::ElementsAre(1, 2, 0));
}

TEST(PotentialSight, PassesThroughTheDoorsOfASplitChild) {
    Carving carving = row_of_rooms(3);
    carving.carve(3, {{7, 0, 0}, {9, 6, 4}});
    Dungeon dungeon{carving};
    dungeon.add_flags(1, 0, wow::wmo::group_flag::split_parent);
    dungeon.add_flags(3, 0, wow::wmo::group_flag::split_child);
    dungeon.groups[3].header.split_relative = 1;
    Visit visit{dungeon};
    EXPECT_EQ(visit.seen(in_row(0), east), (Groups{0, 1, 2, 3}));
    EXPECT_EQ(visit.seen(in_row(2), -east), (Groups{0, 1, 2, 3}));
    const VisibilityTable table = table_of(dungeon);
    EXPECT_EQ(potentially_seen(table, 0), (Groups{0, 1, 2, 3}));
    EXPECT_EQ(potentially_seen(table, 2), (Groups{0, 1, 2, 3}));
    EXPECT_THAT(distances_from(table, 0), testing::ElementsAre(0, 1, 2, 1));
}

TEST(SideFile, VersionOneKeepsItsBytesAndItsFingerprint) {
    const core::Bytes stored{'D',  'V',  'I',  'S',  1,    0, 0, 0, 0x14, 0xAC, 0x70,
                             0x02, 0xF9, 0x81, 0x3A, 0xC7, 1, 0, 0, 0,    0x80, 0x7F};
    const wow::wmo::Root root{.groups = {{0x2000, {{0, 0, 0}, {1, 2, 3}}}}};
    const VisibilityTable table = must(wow::read_visibility(stored, "a.vis"));
    EXPECT_EQ(table.fingerprint, wow::visibility_fingerprint(root));
    EXPECT_THAT(table.row(0), testing::ElementsAre(0x80));
    EXPECT_THAT(table.row(std::nullopt), testing::ElementsAre(0x7F));
    EXPECT_EQ(wow::write_visibility(table), stored);
}

TEST(SideFile, ComesBackWholeAndIsRefusedWhenCutAnywhere) {
    const VisibilityTable table = table_of(Dungeon{row_of_rooms(4, true)});
    const core::Bytes bytes = wow::write_visibility(table);
    EXPECT_EQ(must(wow::read_visibility(bytes, "a.vis")).entries, table.entries);
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        const Diagnostic error =
            failure(wow::read_visibility(std::span{bytes}.first(size), "a.vis"));
        EXPECT_EQ(error.code, size < 4 ? "bad-header" : "cut-off");
        EXPECT_EQ(error.file, "a.vis");
    }
}

TEST(SideFile, ADamagedOrNewerOneWarnsAndTheBuildingStillShows) {
    const Dungeon dungeon{row_of_rooms(3)};
    core::Bytes bytes = wow::write_visibility(table_of(dungeon));
    bytes.pop_back();
    EXPECT_THAT(warnings_with(dungeon, bytes), testing::ElementsAre("cut-off"));
    bytes[4] = 2;
    EXPECT_THAT(warnings_with(dungeon, bytes), testing::ElementsAre("unknown-version"));
}

TEST(SideFile, IsStaleOnceAPortalMovesButNotForNewLight) {
    Dungeon dungeon{row_of_rooms(3)};
    const core::Bytes bytes = wow::write_visibility(table_of(dungeon));
    dungeon.root.header.ambient.r = 40;
    EXPECT_THAT(warnings_with(dungeon, bytes), testing::IsEmpty());
    dungeon.root.portal_corners[2].z += 0.5F;
    EXPECT_THAT(warnings_with(dungeon, bytes), testing::ElementsAre("stale-visibility"));
}

TEST(SideFile, IsStaleOnceGroupsAreSplit) {
    Dungeon dungeon{row_of_rooms(3)};
    const core::Bytes bytes = wow::write_visibility(table_of(dungeon));
    dungeon.add_flags(1, 0, wow::wmo::group_flag::split_parent);
    dungeon.add_flags(2, 0, wow::wmo::group_flag::split_child);
    EXPECT_THAT(warnings_with(dungeon, bytes), testing::ElementsAre("stale-visibility"));
}

TEST(Visibility, APortalWithOneReferenceAmongHeapedGroupsGetsFewDoors) {
    wow::wmo::Root root{.groups = {1000, {.bounds = {glm::vec3{-1}, glm::vec3{1}}}},
                        .portal_corners = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                        .portals = {{0, 3, {0, 0, 1, 0}}},
                        .portal_references = {{0, 999, 1}}};
    core::Warnings warnings;
    EXPECT_EQ(wow::PortalGraph(root, "r", warnings).cells()[999].doors.size(), 32);

    root.portal_corners.resize(257);
    root.portals[0].corner_count = 257;
    EXPECT_TRUE(wow::PortalGraph(root, "r", warnings).outline(0).empty());
    EXPECT_EQ(warnings.take().at(0).code, "bad-portal");
}

} // namespace
} // namespace diorama::test
