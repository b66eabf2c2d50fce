// The one table of event classes. It drives loading, the order within a key, blocking, blending,
// the text form and the manual.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace diorama::ecstatica {

/// The tables of names, in file order.
enum class Table : std::uint8_t {
    part,
    actor,
    action,
    scene,
    point,
    triangle,
    code,
    repertoire,
    sound,
    area,
    texture
};
constexpr std::size_t table_count = 11;

/// In the plural: "parts".
std::string_view name_of(Table table);

// clang-format off
enum class Class : std::uint16_t {
    no_event, rotate, offset, colour, vector1, vector2, vector3, add_part, add_thing, type,
    add_part_to_thing, pseudo_action, pseudo_key, disp_pnt, flags, move_act, rand_act, rand_info,
    rotate_thing, move_thing, start_position, thing_flags, script_move, script_turn, spawn_action,
    pseudo_scene, pseudo_script, next_scene, anchor_part, loosen_joint, unloosen_joint, position,
    two_part_limb, fix_part, unfix_part, unmake_limb, reorient_thing, pseudo_adjunct,
    pseudo_adjunct_2, absolute_pos, absolute_rot, add_point, offset_point, add_triangle,
    colour_triangle, triangle_flags, interact, pseudo_action_2, point_to_point, held_offset,
    held_rotate, background, pseudo_scene_2, pseudo_rep, rep_entry, actor_rep, def_rotate,
    def_offset, def_vector1, def_vector2, def_colour, def_flags, def_position, cut_part,
    held_off_left, held_rot_left, thing_code, tri_shade_name, held_part_rotate, held_part_position,
    part_texture, end_action, shade, make_quad, tri_tex_name, tri_texture1, tri_texture2,
    tri_texture3, thing_code_2,
};
// clang-format on

/// What class 46 does, by its first argument.
enum class Interaction : std::int16_t {
    hit,
    pick_up,
    put_down,
    hold,
    run_code,
    sound,
    projectile,
    blood,
    spawn,
    spawn_2
};

struct Event {
    Class kind = Class::no_event;
    std::array<std::int16_t, 4> fields{}; ///< The index, then a, b and c.
    std::string label;                    ///< Follows some NEXT_SCENE events.
    std::optional<std::uint64_t> offset;  ///< In a binary file, for messages.

    int index() const { return fields[0]; }
    int a() const { return fields[1]; }
    int b() const { return fields[2]; }
    int c() const { return fields[3]; }
};

struct Field {
    std::string_view name;      ///< Empty when it is unused. The three of a vector share one.
    std::optional<Table> table; ///< When it is an id.
    int bias = 0;               ///< 1 when an id is stored plus one, so that 0 is none.
    bool is_unsigned = false;
};

enum class Blending { none, linear, shortest_arc, early };

struct EventClass {
    std::string_view name;
    std::array<Field, 4> fields;
    int priority = 0; ///< Within a key, the higher runs first.
    Blending blending = Blending::none;
    bool blockable = true;
    bool pseudo = false; ///< It gives structure while loading, and never runs.

    bool has_vector() const { return !fields[1].name.empty() && fields[1].name == fields[2].name; }
};

/// By class number.
std::span<const EventClass> event_classes();

inline const EventClass& class_of(Class kind) {
    return event_classes()[static_cast<std::size_t>(kind)];
}

/// Its class's fields; for an interaction, those that its kind has in this version of the format.
std::array<Field, 4> fields_of(const Event& event, int version);

} // namespace diorama::ecstatica
