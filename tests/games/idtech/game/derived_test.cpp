// A host's classes that derive from the stock ones, or do what those do.
#include "diorama/stock/actors.hpp"
#include "diorama/stock/doors.hpp"
#include "games/idtech/game/staged.hpp"

namespace diorama::test {
namespace {

/// It opens only for the second trigger.
class StubbornDoor : public stock::Door {
public:
    void save(FieldWriter& out) const { out("knocks", knocks_); }
    void restore(const FieldReader& in) { in("knocks", knocks_); }

    void on_trigger(Entity* activator) override {
        if (++knocks_ == 2) {
            Door::on_trigger(activator);
        }
    }

private:
    int knocks_ = 0;
};

/// It shines while an actor is near.
class Sensor : public Entity {
public:
    void spawn() {
        set_light(LightKind::point, placement({}, 0, 100));
        set_thinking(true);
    }

    void think() override {
        const Entity* visitor =
            level().find_actor(actor_box(), [](const Entity& one) { return one.is_a("idAI"); });
        set_light_level(visitor != nullptr ? 1 : 0);
    }
};

LevelOptions with_own_classes() {
    LevelOptions options;
    options.classes.add<StubbornDoor, stock::Door>("myDoor");
    options.classes.add<Sensor>("mySensor");
    return options;
}

TEST(Derived, DoorKeepsItsParentsKeysEventsAndSavedState) {
    Staged staged{
        {.entities = map_entity("door", "name=d; movedir=0; size=108 8 8; time=1; wait=-1"),
         .defs = def("door", "spawnclass=myDoor")},
        with_own_classes()};
    staged.run("sys.trigger($d);").at(2s);
    EXPECT_EQ(staged["d"].origin().x, 0);
    must(staged.level.restore(staged.level.save(), "save"));
    staged.run("sys.trigger($d);").at(2500ms);
    must(staged.level.restore(staged.level.save(), "save"));
    staged.at(4s).run("sys.print($d.isOpen());").at(5s);
    EXPECT_EQ(staged["d"].origin().x, 100);
    EXPECT_EQ(staged.printed, "1");
    EXPECT_TRUE(staged["d"].is_a("idMover_Binary"));
}

TEST(Derived, OwnClassFindsActorsAndGivesLight) {
    Staged staged{{.entities = map_entity("sensor", "name=s; _color=0 1 0") +
                               map_entity("unit", "name=u; origin=200 0 0"),
                   .defs = def("sensor", "spawnclass=mySensor")},
                  with_own_classes()};
    const auto shine = [&] { return frame_of(staged.stage).views[0].lights.at(1).color; };
    staged.at(100ms);
    EXPECT_EQ(shine(), Vec3{});
    staged.level.find<stock::Walker>("u")->walk_to({});
    staged.at(5s);
    EXPECT_EQ(shine(), (Vec3{0, 1, 0}));
}

} // namespace
} // namespace diorama::test
