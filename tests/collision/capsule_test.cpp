#include "support/dungeon_visit.hpp"

#include <set>

namespace diorama::test {
namespace {

/// The hall, with a slope that rises eastwards from x = 4.
Dungeon hall_with_slope(float degrees) {
    Dungeon dungeon{hall()};
    const float rise = std::tan(degrees * core::radians_per_degree);
    dungeon.add_quad(0, {4, 0, 0}, {4, 0, 4 * rise}, 12.0F * north, {0x20});
    return dungeon;
}

TEST(Capsule, WalksFreelyOverAFloor) {
    const Walked walked = Visit{hall()}.stage.move_capsule({}, {2, 2, 0}, {5, 3, -1});
    EXPECT_TRUE(near(walked.feet, {7, 5, 0}));
    EXPECT_TRUE(walked.on_floor);
    EXPECT_FALSE(walked.blocked);
}

TEST(Capsule, SlidesAlongAWallAndStopsInACorner) {
    const Visit visit{hall()};
    const Walked slid = visit.stage.move_capsule({}, {10, 2, 0}, {6, 6, 0});
    EXPECT_TRUE(near(slid.feet, {11.65F, 8, 0}, 0.03F));
    EXPECT_TRUE(slid.blocked);
    EXPECT_TRUE(
        near(visit.stage.move_capsule({}, {10, 2, 0}, {90, 70, 0}).feet, {11.65F, 11.65F, 0}));
}

TEST(Capsule, ClimbsAndDescendsStairs) {
    Carving carving = hall();
    for (int step = 1; step <= 4; ++step) {
        carving.fill({{3 + step, 0, 0}, {12, 12, 0.5 * step}});
    }
    const Visit visit{carving};
    EXPECT_TRUE(near(visit.stage.move_capsule({}, {2, 6, 0}, {8, 0, 0}).feet, {10, 6, 2}, 0.05F));
    const Walked down = visit.stage.move_capsule({}, {10, 6, 2}, {-8, 0, 0});
    EXPECT_TRUE(near(down.feet, {2, 6, 0}, 0.25F));
    EXPECT_TRUE(down.on_floor);
}

TEST(Capsule, ClimbsOnlyWhatItsOwnSteepestSlopeAllows) {
    const Visit visit{hall_with_slope(35)};
    EXPECT_GT(visit.stage.move_capsule({}, {2, 6, 0}, {5, 0, 0}).feet.z, 1.5F);
    EXPECT_LT(visit.stage.move_capsule({.steepest_degrees = 25}, {2, 6, 0}, {5, 0, 0}).feet.z,
              0.7F);
}

TEST(Capsule, RefusesAStepThatIsTooHighForIt) {
    Carving carving = hall();
    carving.fill({{6, 0, 0}, {12, 12, 1}});
    const Visit visit{carving};
    const Walked walked = visit.stage.move_capsule({}, {2, 6, 0}, {8, 0, 0});
    EXPECT_TRUE(near(walked.feet, {5.65F, 6, 0}));
    EXPECT_TRUE(walked.blocked);
    EXPECT_TRUE(near(visit.stage.move_capsule({.step_height = 1.1F}, {2, 6, 0}, {8, 0, 0}).feet,
                     {10, 6, 1}));
}

TEST(Capsule, DoesNotFitUnderALowLintel) {
    Carving carving = hall();
    carving.fill({{6, 0, 1.5F}, {7, 12, 8}});
    const Visit visit{carving};
    EXPECT_TRUE(near(visit.stage.move_capsule({}, {2, 6, 0}, {8, 0, 0}).feet, {5.65F, 6, 0}));
    EXPECT_TRUE(
        near(visit.stage.move_capsule({.height = 1.4F}, {2, 6, 0}, {8, 0, 0}).feet, {10, 6, 0}));
}

TEST(Capsule, ClimbsAGentleSlopeAndNotASteepOne) {
    EXPECT_TRUE(near(Visit{hall_with_slope(45)}.stage.move_capsule({}, {2, 6, 0}, {5, 0, 0}).feet,
                     {7, 6, 3}));
    for (const float degrees : {52.0F, 58.0F, 75.0F}) {
        const Visit steep{hall_with_slope(degrees)};
        Walked walked{{2, 6, 0}};
        for (int i = 0; i < 100; ++i) {
            walked = steep.stage.move_capsule({}, walked.feet, {0.1F, 0.02F, -0.01F});
            ASSERT_NEAR(walked.feet.z, 0, 0.01) << degrees;
            ASSERT_TRUE(walked.on_floor) << degrees;
        }
        EXPECT_TRUE(near(walked.feet, {4, 8, 0}, 0.2F));
        EXPECT_TRUE(walked.blocked);
        EXPECT_LE(steep.stage.move_capsule({}, {3, 6, 1}, {4, 0, -0.1F}).feet.z, 1);
    }
}

TEST(Capsule, FallsUntilItLandsAndRisesUntilItsHeadHits) {
    const Visit visit{hall()};
    const Walked falling = visit.stage.move_capsule({}, {6, 6, 5}, {0, 0, -2});
    EXPECT_TRUE(near(falling.feet, {6, 6, 3}));
    EXPECT_FALSE(falling.on_floor);
    const Walked landed = visit.stage.move_capsule({}, falling.feet, {0, 0, -100});
    EXPECT_TRUE(near(landed.feet, {6, 6, 0}));
    EXPECT_TRUE(landed.on_floor);
    EXPECT_TRUE(near(visit.stage.move_capsule({}, landed.feet, {0, 0, 100}).feet, {6, 6, 6}));
}

TEST(Capsule, SlidesOffASteepSlopeThatItFallsOn) {
    const Walked walked = Visit{hall_with_slope(58)}.stage.move_capsule({}, {6, 6, 5}, {0, 0, -30});
    EXPECT_NEAR(walked.feet.z, 0, 0.01);
    EXPECT_TRUE(walked.on_floor);
}

TEST(Capsule, NeverLeavesAClosedDungeon) {
    const MazeOptions options{.rooms = 9, .seed = 7};
    const Carving carving = maze(options);
    const Visit visit{Dungeon{carving, 31}};
    Dice dice{7};
    std::set<std::size_t> visited;
    Vec3 feet = core::plain(turned(middle_of(4, options), 31));
    for (int i = 0; i < 1500; ++i) {
        const glm::vec3 motion = dice.way() * dice.between(0, i % 10 == 0 ? 30 : 5);
        feet = visit.stage.move_capsule({}, feet, core::plain(motion)).feet;
        const glm::vec3 place = turned(core::to_glm(feet), -31);
        ASSERT_GE(place.z, -0.01F) << "move " << i;
        ASSERT_TRUE(carving.group_at(place + 1.95F * upward)) << "move " << i;
        visited.insert(carving.group_at(place + upward).value());
    }
    EXPECT_GE(visited.size(), 4U);
}

} // namespace
} // namespace diorama::test
