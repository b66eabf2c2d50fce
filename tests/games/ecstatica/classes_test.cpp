// What each class of event does.
#include "puppet.hpp"

#include <algorithm>

namespace diorama::ecstatica {
namespace {

using enum Class;

struct Effect {
    Events before;
    Event event;
    Triple (*probe)(Puppet&);
    Triple expected;
};

Triple probed(Vector value) {
    return triple(value);
}
Triple probed(std::integral auto value) {
    return {static_cast<int>(value), 0, 0};
}
const Face& face(Puppet& puppet) {
    return puppet.thing().faces[0];
}

#define PROBE(value) [](Puppet& p) { return probed(value); }

// clang-format off
const std::vector<Effect> effects{
    {{}, event(rotate, upper, 0, quarter_turn, 0),
     PROBE(p.part(hand).joint), {200, 0, 0}},
    {{}, event(Class::offset, upper, 1, 2, 3),
     PROBE(p.part(hand).joint), {1, 2, 203}},
    {{}, event(Class::colour, trunk, 9),
     PROBE(p.part(trunk).now[Property::colour]), {9, 0, 0}},
    {{event(Class::offset, upper, 20, 0, 0)}, event(vector1, trunk, 80, 40, 40),
     PROBE(p.part(upper).joint), {40, 0, 0}},
    {{}, event(vector2, trunk, 0, -30, 0),
     PROBE(p.part(upper).joint), {0, -30, 0}},
    {{}, event(add_part, hand, 7),
     PROBE(p.part(hand).children.size()), {1}},
    {{}, event(type, trunk, 6),
     PROBE(p.part(trunk).type), {6}},
    {{}, event(add_part_to_thing, 0, 7),
     PROBE(p.thing().part(7) != nullptr), {1}},
    {{}, event(disp_pnt, trunk, 1, 2, 3),
     PROBE(p.part(trunk).display_point), {1, 2, 3}},
    {{event(flags, trunk, 0x3)}, event(flags, trunk, 0x40, 0x1),
     PROBE(p.part(trunk).flags), {0x42}},
    {{}, event(rotate_thing, 0, 0, quarter_turn, 0),
     PROBE(p.part(hand).joint), {200, 0, 0}},
    {{event(script_turn, 0, 0, quarter_turn, 0), event(move_thing, 0, 0, 0, 10)}, event(move_thing, 0, 0, 0, 30),
     PROBE(p.thing().space.origin), {30, 0, 0}},
    {{}, event(start_position, 0, 1, 2, 3),
     PROBE(p.thing().start_position), {1, 2, 3}},
    {{}, event(thing_flags, 0, 0x13, 0, 0x9),
     PROBE(p.thing().flags), {0x1}},
    {{}, event(script_move, 0, 1, 2, 3),
     PROBE(p.part(hand).joint), {1, 2, 203}},
    {{}, event(script_turn, 0, 0, -quarter_turn, 0),
     PROBE(p.part(hand).joint), {-200, 0, 0}},
    {{}, event(spawn_action, 0, 0, 10, 1),
     PROBE(p.simulation.performers()[0].extras.size()), {1}},
    {{event(anchor_part, hand), event(rotate, upper, 0, quarter_turn, 0)}, event(anchor_part, trunk),
     PROBE(p.part(hand).joint), {0, 0, 200}},
    {{event(rotate, trunk, 0, quarter_turn, 0)}, event(loosen_joint, upper),
     PROBE(p.part(upper).frozen.column(2)), {one, 0, 0}},
    {{event(loosen_joint, upper), event(rotate, trunk, 0, quarter_turn, 0)}, event(unloosen_joint, upper),
     PROBE(p.part(upper).now[angles]), {0, -quarter_turn, 0}},
    {{event(two_part_limb, upper)}, event(position, hand, 0, 0, 400),
     PROBE(p.part(lower).joint), {0, 0, 200}},
    {{}, event(two_part_limb, upper),
     PROBE(p.part(hand).now[target]), {0, 0, 200}},
    {{event(two_part_limb, upper)}, event(unmake_limb, upper),
     PROBE(p.part(upper).flags), {0}},
    {{}, event(reorient_thing, 0),
     PROBE(p.thing().state), {Thing::reorients}},
    {{event(two_part_limb, upper), event(move_thing, 0, 0, 0, 30)}, event(absolute_pos, hand, 0, 0, 150),
     PROBE(p.part(hand).joint), {0, 0, 150}},
    {{event(two_part_limb, upper), event(rotate_thing, 0, 0, quarter_turn, 0)}, event(absolute_rot, hand, 0, 0, 0),
     PROBE(p.part(hand).matrix.column(2)), {0, 0, one}},
    {{}, event(add_point, hand, 7),
     PROBE(p.thing().place_of(7).value_or(Vector{0})), {0, 0, 200}},
    {{}, event(offset_point, 1, 1, 2, 3),
     PROBE(*p.thing().place_of(1)), {1, 2, 3}},
    {{}, event(add_triangle, 1, 1, 2, 3),
     PROBE(p.thing().faces.back().points[2]), {3}},
    {{}, event(colour_triangle, 0, 4, 5, 0x8000 | 100),
     PROBE(Vector(face(p).front, face(p).back, face(p).shade)), {4, 5, 100}},
    {{}, event(triangle_flags, 0, 0x401, 0x1),
     PROBE(face(p).flags), {0x1}},
    {{}, event(interact, hand, 3, 1),
     PROBE(p.simulation.performers().back().thing.space.origin), {0, 0, 200}},
    {{}, event(point_to_point, hand, 3),
     PROBE(p.part(hand).middle), {0, 0, 400}},
    {{}, event(held_offset, 0, 1, 2, 3),
     PROBE(p.thing().grip.offset), {1, 2, 3}},
    {{}, event(held_rotate, 0, 1, 2, 3),
     PROBE(p.thing().grip.angles), {1, 2, 3}},
    {{}, event(background, 0, 0),
     PROBE(p.thing().flags & Thing::backdrop), {Thing::backdrop}},
    {{}, event(actor_rep, 0, 4, 1, 5),
     PROBE(Vector(p.thing().repertoire, p.thing().default_repertoire, 0)), {4, 5, 0}},
    {{}, event(def_rotate, hand, 1, 2, 3),
     PROBE(p.part(hand).rest[angles]), {1, 2, 3}},
    {{}, event(def_offset, hand, 1, 2, 3),
     PROBE(p.part(hand).rest[Property::offset]), {1, 2, 3}},
    {{}, event(def_vector1, hand, 1, 2, 3),
     PROBE(p.part(hand).rest[half_axes]), {1, 2, 3}},
    {{}, event(def_vector2, hand, 1, 2, 3),
     PROBE(p.part(hand).rest[centre]), {1, 2, 3}},
    {{}, event(def_colour, hand, 6),
     PROBE(p.part(hand).rest[Property::colour].x), {6}},
    {{}, event(def_flags, hand, 0x40),
     PROBE(p.part(hand).rest_flags), {0x40}},
    {{}, event(def_position, hand, 1, 2, 3),
     PROBE(p.part(hand).rest[target]), {1, 2, 3}},
    {{}, event(cut_part, lower),
     PROBE(p.thing().draw_order().size()), {2}},
    {{}, event(held_off_left, 0, 1, 2, 3),
     PROBE(p.thing().left_grip.offset), {1, 2, 3}},
    {{}, event(held_rot_left, 0, 1, 2, 3),
     PROBE(p.thing().left_grip.angles), {1, 2, 3}},
    {{}, event(thing_code, 0, 1, 2, 3),
     PROBE(p.thing().codes[Thing::starts]), {3}},
    {{}, event(tri_shade_name, 0, 4),
     PROBE(face(p).lit_as), {4}},
    {{event(interact, hand, 3, 1)}, event(held_part_rotate, prop, 1, 2, 3),
     PROBE(p.thing(1).parts[0].now[angles]), {1, 2, 3}},
    {{event(interact, hand, 3, 1)}, event(held_part_position, prop, 1, 2, 3),
     PROBE(p.thing(1).parts[0].now[target]), {1, 2, 3}},
    {{}, event(part_texture, hand, 4),
     PROBE(p.part(hand).texture), {4}},
    {{}, event(end_action, 0, 4),
     PROBE(p.thing().end_action), {4}},
    {{}, event(shade, hand, 100),
     PROBE(p.part(hand).shade), {100}},
    {{}, event(make_quad, 0, 3),
     PROBE(face(p).points[3]), {3}},
    {{}, event(tri_tex_name, 0, 4),
     PROBE(face(p).texture), {4}},
    {{}, event(tri_texture1, 0, 1, 2, 3),
     PROBE(Vector(face(p).uvs[0], face(p).uvs[1], face(p).uvs[2])), {1, 2, 3}},
    {{}, event(tri_texture2, 0, 1, 2, 3),
     PROBE(Vector(face(p).uvs[3], face(p).uvs[4], face(p).uvs[5])), {1, 2, 3}},
    {{}, event(tri_texture3, 0, 1, 2),
     PROBE(Vector(face(p).uvs[6], face(p).uvs[7], 0)), {1, 2, 0}},
    {{}, event(thing_code_2, 0, 1, 2),
     PROBE(p.thing().codes[Thing::dies]), {2}},
};
// clang-format on

TEST(EventClasses, EachHasItsEffect) {
    for (const Effect& effect : effects) {
        SCOPED_TRACE(class_of(effect.event.kind).name);
        Puppet puppet{{event(pseudo_action, 0, 10)}};
        puppet.run(effect.before);
        EXPECT_NE(effect.probe(puppet), effect.expected);
        puppet.run({effect.event});
        EXPECT_EQ(effect.probe(puppet), effect.expected);
    }
}

TEST(EventClasses, OnlyPseudoAndObsoleteOnesHaveNone) {
    std::vector<std::string_view> untested;
    for (const EventClass& kind : event_classes()) {
        const auto tests_it = [&](const Effect& effect) {
            return &class_of(effect.event.kind) == &kind;
        };
        if (!kind.pseudo && std::ranges::none_of(effects, tests_it)) {
            untested.push_back(kind.name);
        }
    }
    // ADD_THING opens each actor, the puppet among them.
    EXPECT_THAT(untested, testing::ElementsAre("VECTOR3", "ADD_THING", "MOVE_ACT", "RAND_ACT",
                                               "RAND_INFO", "FIX_PART", "UNFIX_PART"));
}

TEST(EventClasses, BlockingLetsOnlyPoseAndPlaceThrough) {
    constexpr std::array unblockable{rotate,      Class::offset, vector1,
                                     script_move, script_turn,   position};
    for (const Effect& effect : effects) {
        Puppet puppet{{event(pseudo_action, 0, 10)}};
        puppet.run(effect.before);
        puppet.simulation.blocked = true;
        puppet.run({effect.event});
        EXPECT_EQ(effect.probe(puppet) == effect.expected,
                  std::ranges::count(unblockable, effect.event.kind) == 1)
            << class_of(effect.event.kind).name;
    }
}

} // namespace
} // namespace diorama::ecstatica
