// idAI on its way.
#include "staged.hpp"

namespace diorama::test {
namespace {

std::string ground() {
    return box_brush({-500, -500, -10}, {500, 500, 0});
}

TEST(Walker, WalksItsCornersAtItsSequencesSpeedUpAStepAndThenStands) {
    Staged staged{
        {.entities = map_entity("unit", "name=u; target=a; origin=0 0 30") +
                     map_entity("path_corner", "name=a; origin=200 0 40; target=b; anim=attack") +
                     map_entity("path_corner", "name=b; origin=200 100 40; target=s") +
                     map_entity("func_static", "name=s; hide=1"),
         .brushes = ground() + box_brush({120, -200, 0}, {300, 200, 12})}};
    EXPECT_TRUE(near(staged.at(800ms)["u"].origin(), {80, 0, 0}, 0.1F));
    EXPECT_EQ(staged["u"].sequence(), "Walk");
    EXPECT_EQ(staged.at(2200ms)["u"].sequence(), "Attack");
    EXPECT_TRUE(near(staged.at(5s)["u"].origin(), {200, 100, 12}, 4.1F));
    EXPECT_NEAR(staged["u"].angles().y, 88, 3);
    EXPECT_EQ(staged["u"].sequence(), "Stand");
    EXPECT_FALSE(staged["s"].hidden());
    EXPECT_THAT(staged.warnings(), IsEmpty());
}

TEST(Walker, WaitsForItsTriggerAndAtAPathWait) {
    Staged staged{
        {.entities = map_entity("unit", "name=u; target=w; trigger=1; move_speed=50") +
                     map_entity("path_wait", "name=w; origin=0 99 0; wait=0.96; target=a") +
                     map_entity("path_corner", "name=a; origin=400 0 0")}};
    staged.at(1600ms).run("sys.trigger($u);");
    EXPECT_EQ(staged.at(2560ms)["u"].origin(), Vec3{});
    EXPECT_TRUE(near(staged.at(3360ms)["u"].origin(), {40, 0, 0}));
}

TEST(Walker, StopsAtAWallAndSaysSo) {
    Staged staged{{.entities = map_entity("unit", "name=u"),
                   .script = R"($u.moveToPosition('300 0 0'); sys.waitFor($u); sys.print("over");)",
                   .brushes = ground() + box_brush({100, -400, 0}, {110, 400, 200})}};
    EXPECT_NEAR(staged.at(5s)["u"].origin().x, 84, 0.5);
    EXPECT_EQ(staged.printed, "over");
    EXPECT_THAT(staged.warnings(), ElementsAre("path-blocked"));
}

TEST(Walker, TouchesTriggersThatTakeAnyone) {
    Staged staged{{.entities = map_entity("unit", "target=a") +
                               map_entity("path_corner", "name=a; origin=400 0 0") +
                               map_entity("trigger_once", "anyTouch=1; origin=124 0 0; target=s",
                                          box_brush({-8, -8, 0}, {8, 8, 8})) +
                               map_entity("func_static", "name=s; hide=1")}};
    EXPECT_TRUE(staged.at(980ms)["s"].hidden());
    EXPECT_FALSE(staged.at(1030ms)["s"].hidden());
}

TEST(Walker, EcstaticaActorsOwnStrideSetsItsSpeedAndIsNotAddedTwice) {
    const std::string actor = R"({"format": "fant-text", "text_version": 1, "version": 31,
        "actors": [{"class": "ADD_THING", "actor": "Ball"}, {"class": "ADD_PART_TO_THING", "part": "A"},
                   {"class": "VECTOR1", "part": "A", "half_axes": [50, 50, 50]}],
        "actions": [{"class": "PSEUDO_ACTION", "action": "Walk", "ticks": 60, "flags": 1},
                    {"class": "PSEUDO_KEY", "position": 65535}, {"class": "MOVE_THING", "travel": [0, 0, 600]}]})";
    Staged staged{{.entities = map_entity("unit", "name=u; target=a; model=ball.json") +
                               map_entity("path_corner", "name=a; origin=400 0 0"),
                   .files = {{"ball.json", actor}}}};
    EXPECT_NEAR(staged.at(2400ms)["u"].origin().x, 144, 4);
    const Box box = staged.stage.bounds(staged["u"].instance()).value();
    EXPECT_NEAR(box.maximum.x, staged["u"].origin().x + 5, 1.5);
}

} // namespace
} // namespace diorama::test
