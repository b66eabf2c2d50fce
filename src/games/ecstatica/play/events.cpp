// What each class of event does.
#include "games/ecstatica/play/simulation.hpp"

#include <algorithm>

namespace diorama::ecstatica {

struct Simulation::Running {
    const Event& event;
    Thing& thing;
    int share;
    bool in_script;

    Vector vector() const { return {event.a(), event.b(), event.c()}; }
    Vector towards(Vector from) const {
        return blended(from, vector(), share,
                       class_of(event.kind).blending == Blending::shortest_arc);
    }
};

namespace {

using enum Class;

constexpr std::size_t most_extras = 16;
constexpr std::size_t most_points_or_faces = 4096;
constexpr int last_colour = 15;

int masked(int old_bits, int bits, int mask) {
    return ((old_bits & ~mask) | (bits & mask)) & 0xFFFF;
}

/// The property that a class sets, and whether it is the rest value.
std::optional<std::pair<Property, bool>> property_of(Class kind) {
    constexpr auto setters = std::to_array<std::tuple<Class, Property, bool>>({
        {rotate, angles, false},
        {absolute_rot, angles, false},
        {held_part_rotate, angles, false},
        {position, target, false},
        {absolute_pos, target, false},
        {held_part_position, target, false},
        {Class::offset, Property::offset, false},
        {vector1, half_axes, false},
        {vector2, centre, false},
        {Class::colour, Property::colour, false},
        {def_rotate, angles, true},
        {def_offset, Property::offset, true},
        {def_vector1, half_axes, true},
        {def_vector2, centre, true},
        {def_colour, Property::colour, true},
        {def_position, target, true},
    });
    for (const auto& [setter, property, is_rest] : setters) {
        if (setter == kind) {
            return std::pair{property, is_rest};
        }
    }
    return std::nullopt;
}

void switch_anchor(Thing& thing, const Part& part) {
    const auto index = static_cast<int>(&part - thing.parts.data());
    if (index == std::max(thing.anchor, 0)) {
        return;
    }
    thing.solve();
    if (thing.anchor > 0) {
        thing.space.origin =
            wrapped(thing.space.origin + thing.anchor_middle - thing.parts[thing.anchor].middle);
        thing.solve();
    }
    thing.anchor = index;
    thing.anchor_middle = part.middle;
}

void run_on_joint(Class kind, Thing& thing, Part& part) {
    if (kind == anchor_part) {
        switch_anchor(thing, part);
    } else if (kind == two_part_limb) {
        thing.make_limb(part);
    } else if (kind == unmake_limb) {
        thing.unmake_limb(part);
    } else if (kind == loosen_joint && !part.has(Part::loose)) {
        thing.solve();
        part.frozen = thing.parent_matrix(part);
        part.flags |= Part::loose;
    } else if (kind == unloosen_joint && part.has(Part::loose)) {
        thing.solve();
        part.now[angles] = euler_angles(thing.parent_matrix(part).transposed() * part.matrix);
        part.flags &= ~Part::loose;
    }
}

void add_face(const Event& event, Thing& thing) {
    const auto exists = [&](int id) { return thing.point(id) != nullptr; };
    if (event.index() >= 0 && thing.face(event.index()) == nullptr &&
        thing.has_room(thing.faces.size(), most_points_or_faces) &&
        std::ranges::all_of(std::array{event.a(), event.b(), event.c()}, exists)) {
        thing.faces.push_back({event.index(), {event.a(), event.b(), event.c(), -1}});
    }
}

void run_on_face(const Event& event, Thing& thing, Face& face) {
    switch (event.kind) {
    case colour_triangle:
        face.front = event.a();
        face.back = event.b() > last_colour ? 1 : event.b();
        face.shade = event.c() < 0 ? event.c() & 0x7FFF : face.shade;
        break;
    case triangle_flags:
        face.flags = masked(face.flags, event.a(), event.b());
        break;
    case tri_shade_name:
        face.lit_as = event.a();
        break;
    case make_quad:
        face.points[3] =
            face.points[3] < 0 && thing.point(event.a()) != nullptr ? event.a() : face.points[3];
        break;
    case tri_tex_name:
        face.texture = event.a();
        break;
    default: // The three that give texture coordinates.
        const std::size_t first =
            3 * (static_cast<std::size_t>(event.kind) - static_cast<std::size_t>(tri_texture1));
        std::copy_n(event.fields.begin() + 1, std::min<std::size_t>(3, face.uvs.size() - first),
                    face.uvs.begin() + static_cast<std::ptrdiff_t>(first));
    }
}

void put_down(Thing& thing) {
    thing.holder = nullptr;
    thing.turned_by = euler_angles(thing.space.axes);
}

} // namespace

Thing* Simulation::owner_of(int part, Thing& thing, bool held_only) {
    if (!held_only && thing.part(part) != nullptr) {
        return &thing;
    }
    if (!held_only && thing.holder != nullptr) {
        return (thing.holder->state & Thing::follows_held) != 0 &&
                       thing.holder->part(part) != nullptr
                   ? thing.holder
                   : nullptr;
    }
    for (const int hand : performers_.size() > 1 ? thing.draw_order() : std::vector<int>{}) {
        for (Performer& other : performers_) {
            if (other.thing.holder == &thing && other.thing.holding_part == hand &&
                other.thing.part(part) != nullptr) {
                return &other.thing;
            }
        }
    }
    return nullptr;
}

void Simulation::run(const Event& event, Thing& thing, int share, bool in_script) {
    const EventClass& kind = class_of(event.kind);
    if (kind.pseudo || (blocked && kind.blockable) ||
        (share < one && kind.blending == Blending::none)) {
        return;
    }
    const Running running{event, thing, share, in_script};
    const std::optional<Table> table = kind.fields[0].table;
    const bool for_held = event.kind == held_part_rotate || event.kind == held_part_position;
    if (table == Table::part || for_held) {
        // An action may name parts that this actor lacks; real ones rely on that.
        if (Thing* owner = owner_of(event.index(), thing, for_held)) {
            run_on_part({event, *owner, share, in_script}, *owner->part(event.index()));
        }
    } else if (table == Table::point) {
        if (Point* point = thing.point(event.index())) {
            point->offset = running.towards(point->offset);
        }
    } else if (event.kind == add_triangle) {
        add_face(event, thing);
    } else if (table != Table::triangle) {
        run_on_thing(running);
    } else if (Face* face = thing.face(event.index())) {
        run_on_face(event, thing, *face);
    }
}

void Simulation::run_on_part(const Running& running, Part& part) {
    const auto& [event, thing, share, in_script] = running;
    if (const auto setter = property_of(event.kind)) {
        const auto [property, is_rest] = *setter;
        const Vector goal =
            property == Property::colour ? Vector{event.a(), 0, 0} : running.vector();
        if (is_rest) {
            part.rest[property] = goal;
            return;
        }
        if (property == target || property == angles) {
            const bool absolute = event.kind == absolute_pos || event.kind == absolute_rot;
            thing.change_frame(part,
                               absolute ? Part::absolute | (in_script ? 0 : Part::from_base) : 0);
        }
        thing.set(part, property, share == one ? goal : running.towards(part.now[property]));
        part.touched |= 1U << property;
        return;
    }
    switch (event.kind) {
    case add_part:
        thing.add_part(event.a(), &part);
        break;
    case type:
        part.type = event.a();
        break;
    case disp_pnt:
        part.display_point = running.towards(part.display_point);
        break;
    case flags:
        // A pin is taken out or put in as soon as the blend towards its key begins.
        if (share == one || (event.b() & Part::pinned) != 0) {
            part.flags =
                ((part.flags & ~(share == one ? event.b() : Part::pinned)) | event.a()) & 0xFFFF;
        }
        break;
    case add_point:
        if (event.a() >= 0 && thing.point(event.a()) == nullptr &&
            thing.has_room(thing.points.size(), most_points_or_faces)) {
            thing.points.push_back({event.a(), static_cast<int>(&part - thing.parts.data())});
        }
        break;
    case Class::interact:
        interact(running, part);
        break;
    case point_to_point:
        part.aim = event.a();
        break;
    case def_flags:
        part.rest_flags = event.a() & 0xFFFF;
        break;
    case cut_part:
        thing.cut(part);
        break;
    case part_texture:
        part.texture = event.a();
        break;
    case shade:
        part.shade = event.a();
        break;
    default:
        run_on_joint(event.kind, thing, part);
    }
}

/// Root motion. Its values are totals since the last rebase.
void Simulation::move_thing(const Running& running) {
    Thing* holder = running.thing.holder;
    Thing& thing =
        holder != nullptr && (holder->state & Thing::follows_held) != 0 ? *holder : running.thing;
    if ((thing.state & Thing::reorients) != 0) {
        thing.state &= ~Thing::reorients;
        thing.rebase();
    }
    Vector& total = running.event.kind == rotate_thing ? thing.turn : thing.travel;
    const Vector reached = running.towards(total);
    if (running.event.kind == rotate_thing) {
        thing.set_angles(thing.turned_by + reached - total);
    } else {
        thing.space.origin =
            wrapped(thing.space.origin + thing.base.axes * wrapped(reached - total));
    }
    total = reached;
}

void Simulation::run_on_thing(const Running& running) {
    const auto& [event, thing, share, in_script] = running;
    switch (event.kind) {
    case add_part_to_thing:
        thing.add_part(event.a(), nullptr);
        break;
    case rotate_thing:
    case Class::move_thing:
        move_thing(running);
        break;
    case script_move:
        thing.space.origin = running.towards(thing.space.origin);
        break;
    case script_turn:
        thing.set_angles(running.towards(thing.turned_by));
        break;
    case start_position:
        thing.start_position = running.vector();
        break;
    case thing_flags:
        thing.flags = masked(thing.flags, event.a(), event.c());
        thing.state = event.c() == -1 ? event.b() & 0xFFFF : thing.state;
        break;
    case Class::spawn_action:
        spawn_action(running);
        break;
    case reorient_thing:
        thing.state |= Thing::reorients;
        break;
    case held_offset:
    case held_off_left:
        (event.kind == held_offset ? thing.grip : thing.left_grip).offset = running.vector();
        break;
    case held_rotate:
    case held_rot_left:
        (event.kind == held_rotate ? thing.grip : thing.left_grip).angles = running.vector();
        break;
    case background:
        thing.flags = masked(thing.flags, event.a() == 0 ? ~0 : 0, Thing::backdrop);
        break;
    case actor_rep:
        thing.repertoire = event.a();
        thing.default_repertoire = event.b() != 0 ? event.c() : thing.default_repertoire;
        break;
    case thing_code:
        std::copy_n(event.fields.begin() + 1, 3, thing.codes.begin());
        break;
    case thing_code_2:
        std::copy_n(event.fields.begin() + 1, 2, thing.codes.begin() + Thing::picked_up);
        break;
    case end_action:
        thing.end_action = event.a();
        break;
    default: // The obsolete classes, and ADD_THING outside the stream of actors.
        break;
    }
    if ((event.kind == script_move || event.kind == script_turn) && share == one) {
        thing.rebase();
    }
}

void Simulation::spawn_action(const Running& running) {
    const auto performer =
        std::ranges::find(performers_, &running.thing, [](Performer& each) { return &each.thing; });
    const auto action = catalogue_.actions.find(running.event.a());
    if (action != catalogue_.actions.end() &&
        running.thing.has_room(performer->extras.size(), most_extras)) {
        performer->extras.push_back({{action->second, running.thing},
                                     std::max(running.event.b() & 0xFFFF, 1),
                                     running.event.c() & 0xFF});
    }
}

void Simulation::hold(Thing& holder, const Part& hand, int actor) {
    const auto index = static_cast<int>(&hand - holder.parts.data());
    const bool is_left = hand.id == catalogue_.find(Table::part, "Left hand");
    Performer* held = find_or_add(actor);
    for (const Thing* above = &holder; held != nullptr && above != nullptr; above = above->holder) {
        held = above == &held->thing ? nullptr : held; // Nothing holds what holds it.
    }
    if (held != nullptr) {
        held->thing.holder = &holder;
        held->thing.holding_part = index;
        held->thing.in_left_hand = is_left;
    }
}

void Simulation::interact(const Running& running, Part& part) {
    using enum Interaction;
    constexpr std::array names{"hit", "pick-up",    "put-down", "hold",  "",
                               "",    "projectile", "blood",    "spawn", "spawn"};
    const auto& [event, thing, share, in_script] = running;
    const Interaction kind{event.fields[1]};
    GameEvent game_event{"INTERACT",
                         static_cast<std::size_t>(kind) < names.size() ? names[event.a()]
                                                                       : std::to_string(event.a()),
                         catalogue_.name(Table::part, part.id), part.middle};
    if (const std::optional<Table> table = fields_of(event, INT16_MAX)[2].table;
        table && event.b() >= 0) {
        game_event.id += (game_event.id.empty() ? "" : ":") + catalogue_.name(*table, event.b());
    }

    if (kind == run_code) {
        game_event.family = "CODE";
    } else if (kind == sound) {
        game_event.family = "SND";
        game_event.resolved = catalogue_.sounds.contains(event.b());
        game_event.sample = game_event.resolved ? &catalogue_.sounds.at(event.b()) : nullptr;
    } else if (kind == Interaction::hold) {
        Simulation::hold(thing, part, event.b());
    } else if (kind == Interaction::put_down) {
        for (Performer& other : performers_) {
            if (other.thing.holder == &thing && &thing.parts[other.thing.holding_part] == &part) {
                ecstatica::put_down(other.thing);
            }
        }
    } else if (kind == spawn || kind == spawn_2) {
        const auto action = catalogue_.actions.find(event.c());
        if (Performer* spawned = add(event.b())) {
            spawned->thing.space.origin = game_event.position;
            spawned->thing.set_angles(thing.turned_by);
            start(*spawned, action == catalogue_.actions.end() ? nullptr : &action->second);
        }
    }
    game_events.push_back(std::move(game_event));
}

} // namespace diorama::ecstatica
