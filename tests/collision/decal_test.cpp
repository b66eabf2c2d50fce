#include "support/dungeon_visit.hpp"

namespace diorama::test {
namespace {

/// The area, by height, of a decal two yards square that a model drops at its feet.
std::map<float, float> decal_areas(const Dungeon& dungeon, Vec3 feet) {
    FileMap files = with_tables(dungeon.files());
    files["walker.mdl"] = model(event("SPLxMARK", "100"));
    Visit visit{files_of(files)};
    must(visit.stage.add("walker.mdl", {.transform = placement(feet, 0, 0.1F)}));
    visit.stage.advance(200ms);
    const View& view = visit.view(looking({1, 1, 7}, {1, 1, -1}, Culling::none));
    std::map<float, float> areas;
    for (const Item& item : view.items(Pass::decal)) {
        for (std::size_t i = 0; i < triangle_count(view, item); ++i) {
            const auto [a, b, c] = triangle(view, item, i);
            const glm::vec3 first = core::to_glm(a.position);
            areas[std::round(first.z * 10) / 10] +=
                glm::length(glm::cross(core::to_glm(b.position) - first,
                                       core::to_glm(c.position) - first)) /
                2;
        }
    }
    return areas;
}

auto covers(float height, float area) {
    return testing::Pair(height, testing::FloatNear(area, 0.01F));
}

TEST(DecalInABuilding, LiesOnTheFloorOnceAndNotOnTheGroundToo) {
    EXPECT_THAT(decal_areas(Dungeon{hall()}, {6.3F, 6.3F, 0}), testing::ElementsAre(covers(0, 4)));
}

TEST(DecalInABuilding, CrossesADoorwayIntoTheNextGroup) {
    EXPECT_THAT(decal_areas(Dungeon{row_of_rooms(2)}, {4, 3, 0}),
                testing::ElementsAre(covers(0, 4)));
}

TEST(DecalInABuilding, DrapesOverStairs) {
    Carving carving = hall();
    carving.fill({{6, 0, 0}, {12, 12, 0.5F}});
    carving.fill({{7, 0, 0}, {12, 12, 1}});
    EXPECT_THAT(decal_areas(Dungeon{carving}, {6.5F, 6, 0.5F}),
                testing::ElementsAre(covers(0, 1), covers(0.5F, 2), covers(1, 1)));
}

TEST(DecalInABuilding, StaysOnItsOwnStorey) {
    Carving carving = hall();
    carving.fill({{0, 0, 2}, {12, 12, 2.5F}});
    EXPECT_THAT(decal_areas(Dungeon{carving}, {6, 6, 0}), testing::ElementsAre(covers(0, 4)));
    EXPECT_THAT(decal_areas(Dungeon{carving}, {6, 6, 2.5F}), testing::ElementsAre(covers(2.5F, 4)));
}

TEST(DecalInABuilding, LiesOnceOnADoodadThatTwoGroupsList) {
    Dungeon dungeon{row_of_rooms(2)};
    dungeon.add_doodad_set("Set_$DefaultGlobal", {.position = {4, 3, 1}, .scale = 2}, {0, 1}, true);
    EXPECT_THAT(decal_areas(dungeon, {4, 3, 1}), testing::ElementsAre(covers(1, 4)));
}

} // namespace
} // namespace diorama::test
