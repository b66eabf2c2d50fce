// A small actor on a stage of its own. Ids are plain numbers, as in a file that has no names.
#pragma once

#include "games/ecstatica/play/simulation.hpp"
#include "support/check.hpp"

namespace diorama::ecstatica {

using Events = std::vector<Event>;

inline Event event(Class kind, int index = 0, int a = 0, int b = 0, int c = 0) {
    const auto field = [](int value) { return static_cast<std::int16_t>(value); };
    return {kind, {field(index), field(a), field(b), field(c)}};
}

inline Events& events_of(Fant& fant, StreamKind kind) {
    return fant.streams[static_cast<std::size_t>(kind)].events;
}

enum PuppetPart { trunk, upper, lower, hand, prop = 9 };

/// Actor 0 is a trunk with an arm of 200 along +Z, four points on the trunk and a triangle.
/// Actor 1 is one part, to be held.
inline Fant puppet_file() {
    using enum Class;
    Fant fant{.version = 55, .bare = 1};
    events_of(fant, StreamKind::actors) = {event(add_thing, 0, 0),
                                           event(add_part_to_thing, 0, trunk),
                                           event(vector1, trunk, 40, 40, 40),
                                           event(add_part, trunk, upper),
                                           event(vector2, upper, 0, 0, 50),
                                           event(add_part, upper, lower),
                                           event(Class::offset, lower, 0, 0, 50),
                                           event(vector2, lower, 0, 0, 50),
                                           event(add_part, lower, hand),
                                           event(Class::offset, hand, 0, 0, 50),
                                           event(add_point, trunk, 0),
                                           event(add_point, trunk, 1),
                                           event(add_point, trunk, 2),
                                           event(add_point, trunk, 3),
                                           event(offset_point, 3, 0, 0, 600),
                                           event(add_triangle, 0, 0, 1, 2),
                                           event(add_thing, 0, 1),
                                           event(add_part_to_thing, 0, prop)};
    return fant;
}

struct Puppet {
    explicit Puppet(const Events& actions = {}, const Events& scenes = {}) {
        Fant fant = puppet_file();
        events_of(fant, StreamKind::actions) = actions;
        events_of(fant, StreamKind::scenes) = scenes;
        test::must(validate(fant, "puppet"));
        catalogue.add(fant);
        simulation.add(0);
    }

    Thing& thing(std::size_t index = 0) { return simulation.performers().at(index).thing; }
    Part& part(int id) { return *thing().part(id); }

    void run(const Events& events) {
        for (const Event& each : events) {
            simulation.run(each, thing(), one, false);
        }
        simulation.solve();
    }
    void start(int action) {
        simulation.start(simulation.performers().front(), &catalogue.actions.at(action));
    }
    void tick(int ticks) {
        for (int i = 0; i < ticks; ++i) {
            simulation.tick();
        }
    }

    Catalogue catalogue;
    Simulation simulation{catalogue};
};

/// So that a failure prints its numbers.
using Triple = std::array<int, 3>;
inline Triple triple(Vector v) {
    return {v.x, v.y, v.z};
}

} // namespace diorama::ecstatica
