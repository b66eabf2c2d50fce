// Keys, actions and scenes, tick by tick.
#include "puppet.hpp"

namespace diorama::ecstatica {
namespace {

using enum Class;

Event key(int position) {
    return event(pseudo_key, 0, position);
}

TEST(Keys, RunByPriorityAndOtherwiseInFileOrder) {
    Puppet puppet{{event(pseudo_action, 0, 8), key(0), event(Class::colour, 7, 4),
                   event(Class::colour, 7, 5), event(add_part, trunk, 7), event(cut_part, 7)}};
    puppet.start(0);
    ASSERT_NE(puppet.thing().part(7), nullptr) << "the cut runs first, and finds nothing";
    EXPECT_EQ(puppet.part(7).now[Property::colour].x, 5);
}

TEST(Keys, VectorsBlendTowardsTheNextKeyAndColoursWait) {
    Puppet puppet{{event(pseudo_action, 0, 8), key(0x8000), event(Class::offset, trunk, 400),
                   event(Class::colour, trunk, 9)}};
    puppet.start(0);
    puppet.tick(1);
    EXPECT_EQ(puppet.part(trunk).joint.x, 100);
    EXPECT_EQ(puppet.part(trunk).now[Property::colour].x, 1);
    puppet.tick(3);
    EXPECT_EQ(puppet.part(trunk).joint.x, 400);
    EXPECT_EQ(puppet.part(trunk).now[Property::colour].x, 9);
}

TEST(Keys, AnglesTakeTheShorterArc) {
    Puppet puppet{{event(pseudo_action, 0, 4), key(0), event(rotate, trunk, 30'000), key(0x8000),
                   event(rotate, trunk, -32'000)}};
    puppet.start(0);
    puppet.tick(1);
    EXPECT_EQ(puppet.part(trunk).now[angles].x, 31'768);
}

TEST(Actions, RootMotionAddsUpOverLoops) {
    Puppet puppet{{event(pseudo_action, 0, 8, Action::loops | Action::rebases), key(0xFFFF),
                   event(move_thing, 0, 0, 0, 800)}};
    puppet.start(0);
    puppet.tick(20);
    EXPECT_NEAR(puppet.thing().space.origin.z, 2000, 100);
}

TEST(Actions, OneFollowsAnotherAndWhatItLeavesGoesBackToRest) {
    Puppet puppet{{event(pseudo_action, 0, 4), event(pseudo_action_2, 0, 1), key(0),
                   event(Class::offset, trunk, 400), event(pseudo_action, 1, 4), key(0x8000),
                   event(Class::colour, trunk, 9)}};
    puppet.start(0);
    puppet.tick(2);
    EXPECT_EQ(puppet.part(trunk).joint.x, 400);
    puppet.tick(6);
    EXPECT_EQ(puppet.part(trunk).joint.x, 0);
    EXPECT_EQ(puppet.part(trunk).now[Property::colour].x, 9);
}

TEST(Actions, ASpawnedOnePlaysBesideTheMainOneAndEnds) {
    Puppet puppet{{event(pseudo_action, 0, 64), key(0), event(spawn_action, 0, 1, 4, 1),
                   event(pseudo_action, 1, 999), key(0x8000), event(Class::offset, trunk, 400)}};
    puppet.start(0);
    puppet.tick(1);
    EXPECT_EQ(puppet.part(trunk).joint.x, 200);
    puppet.tick(3);
    EXPECT_TRUE(puppet.simulation.performers()[0].extras.empty());
}

TEST(Limbs, BendToReachAndKeepTheirLengths) {
    Puppet puppet;
    puppet.run({event(two_part_limb, upper), event(position, hand, 0, 0, 120)});
    EXPECT_NEAR(puppet.part(lower).joint.z, 60, 2);
    EXPECT_NEAR(std::hypot(puppet.part(lower).joint.x, puppet.part(lower).joint.y), 80, 2);
    EXPECT_EQ(triple(puppet.part(hand).joint), (Triple{0, 0, 120}));
}

TEST(Holding, APropFollowsTheHandUntilItIsPutDown) {
    Puppet puppet;
    puppet.run({event(interact, hand, 3, 1), event(Class::offset, trunk, 10)});
    EXPECT_EQ(triple(puppet.thing(1).space.origin), (Triple{10, 0, 200}));
    puppet.run({event(interact, hand, 2), event(Class::offset, trunk, 90)});
    EXPECT_EQ(triple(puppet.thing(1).space.origin), (Triple{10, 0, 200}));
}

TEST(Scenes, BringOnTheirCastRunScriptsInTicksAndCallTheirEndCode) {
    Puppet puppet{{},
                  {event(pseudo_scene, 0, -1, 0, 6), event(pseudo_script, 0, 10, 0, 1), key(4),
                   event(script_move, 0, 400), event(pseudo_script, 0, 6, 0, 0), key(2),
                   event(Class::colour, trunk, 9)}};
    puppet.simulation.start(puppet.catalogue.scenes.at(0), 0, false);
    puppet.tick(2);
    EXPECT_NEAR(puppet.thing(1).space.origin.x, 200, 1);
    EXPECT_EQ(puppet.part(trunk).now[Property::colour].x, 9);
    puppet.tick(7);
    EXPECT_TRUE(puppet.simulation.game_events.empty());
    puppet.tick(1);
    ASSERT_EQ(puppet.simulation.game_events.size(), 1);
    EXPECT_EQ(puppet.simulation.game_events[0].family, "CODE");
    EXPECT_EQ(puppet.simulation.game_events[0].id, "6");
}

TEST(Libraries, MergeNameTablesByName) {
    Fant first;
    first.names[0] = {"Body", "Head"};
    Fant second;
    second.names[0] = {"Tail", "Head  "};
    second.names[2] = {"Nod"};
    events_of(second, StreamKind::actions) = {event(pseudo_action), key(0), event(rotate, 0),
                                              event(rotate, 1)};
    Catalogue catalogue;
    catalogue.add(first);
    catalogue.add(second);
    EXPECT_THAT(catalogue.names(Table::part), testing::ElementsAre("Body", "Head", "Tail"));
    const Events& events = catalogue.actions.at(0).keys.at(0).events;
    EXPECT_EQ(events.at(0).index(), 2);
    EXPECT_EQ(events.at(1).index(), 1);
}

} // namespace
} // namespace diorama::ecstatica
