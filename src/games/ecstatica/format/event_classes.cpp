#include "games/ecstatica/format/event_classes.hpp"

namespace diorama::ecstatica {
namespace {

using enum Blending;
using Fields = std::array<Field, 4>;

constexpr Field unused;
constexpr Field part{"part", Table::part};
constexpr Field point{"point", Table::point};
constexpr Field triangle{"triangle", Table::triangle};
constexpr Field actor{"actor", Table::actor};
constexpr Field action{"action", Table::action};
constexpr Field scene{"scene", Table::scene};
constexpr Field repertoire{"repertoire", Table::repertoire};
constexpr Field texture{"texture", Table::texture};

constexpr Field number(std::string_view name) {
    return {name};
}
constexpr Field word(std::string_view name) {
    return {name, std::nullopt, 0, true};
}
constexpr Field code(std::string_view name) {
    return {name, Table::code, 1};
}
constexpr Fields vector(Field index, std::string_view name) {
    return {index, {name}, {name}, {name}};
}
constexpr EventClass pseudo(std::string_view name, const Fields& fields) {
    return {name, fields, 0, none, true, true};
}

constexpr bool unblockable = false;

// clang-format off
constexpr auto classes = std::to_array<EventClass>({
    pseudo("NO_EVENT", {}),
    {"ROTATE", vector(part, "angles"), 0, shortest_arc, unblockable},
    {"OFFSET", vector(part, "offset"), 0, linear, unblockable},
    {"COLOUR", {part, number("colour")}},
    {"VECTOR1", vector(part, "half_axes"), 0, linear, unblockable},
    {"VECTOR2", vector(part, "centre"), 0, linear},
    {"VECTOR3", vector(part, "vector")},
    {"ADD_PART", {Field{"parent", Table::part}, part}, 1},
    {"ADD_THING", {unused, actor}},
    {"TYPE", {part, number("type")}},
    {"ADD_PART_TO_THING", {unused, part}},
    pseudo("PSEUDO_ACTION", {action, word("ticks"), word("flags")}),
    pseudo("PSEUDO_KEY", {unused, word("position")}),
    {"DISP_PNT", vector(part, "vector"), 0, linear},
    {"FLAGS", {part, word("set"), word("clear")}, 0, early},
    {"MOVE_ACT", {actor, unused, action}},
    {"RAND_ACT", {actor, unused, action}},
    {"RAND_INFO", {actor}},
    {"ROTATE_THING", vector(unused, "turn"), 0, linear},
    {"MOVE_THING", vector(unused, "travel"), 0, linear},
    {"START_POSITION", vector(unused, "position")},
    {"THING_FLAGS", {unused, word("flags"), word("state"), word("mask")}},
    {"SCRIPT_MOVE", vector(unused, "position"), 1, linear, unblockable},
    {"SCRIPT_TURN", vector(unused, "angles"), 1, shortest_arc, unblockable},
    {"SPAWN_ACTION", {unused, action, word("ticks"), word("plays")}},
    pseudo("PSEUDO_SCENE", {scene, number("camera"), unused, Field{"end_code", Table::code}}),
    pseudo("PSEUDO_SCRIPT", {unused, word("ticks"), word("flags"), actor}),
    pseudo("NEXT_SCENE", {number("slot"), scene}),
    {"ANCHOR_PART", {part}, -1},
    {"LOOSEN_JOINT", {part}, -1},
    {"UNLOOSEN_JOINT", {part}, -1},
    {"POSITION", vector(part, "target"), 0, linear, unblockable},
    {"2_PART_LIMB", {part}, -1},
    {"FIX_PART", {part}, -1},
    {"UNFIX_PART", {part}, -1},
    {"UNMAKE_LIMB", {part}, -1},
    {"REORIENT_THING", {}, -1},
    pseudo("PSEUDO_ADJUNCT", vector(number("colour"), "place")),
    pseudo("PSEUDO_ADJUNCT_2", vector(unused, "shape")),
    {"ABSOLUTE_POS", vector(part, "target"), 0, linear},
    {"ABSOLUTE_ROT", vector(part, "angles"), 0, shortest_arc},
    {"ADD_POINT", {part, point}},
    {"OFFSET_POINT", vector(point, "offset"), 0, linear},
    {"ADD_TRIANGLE", {triangle, Field{"first", Table::point}, Field{"second", Table::point},
                      Field{"third", Table::point}}},
    {"COLOUR_TRIANGLE", {triangle, number("front"), number("back"), word("shade")}},
    {"TRIANGLE_FLAGS", {triangle, word("flags"), word("mask")}},
    {"INTERACT", {part, number("kind")}, -1},
    pseudo("PSEUDO_ACTION_2", {unused, Field{"following", Table::action}}),
    {"POINT_TO_POINT", {part, point}},
    {"HELD_OFFSET", vector(unused, "offset")},
    {"HELD_ROTATE", vector(unused, "angles")},
    {"BACKGROUND", {unused, number("foreground")}, -2},
    pseudo("PSEUDO_SCENE_2", {unused, Field{"frame_code", Table::code}}),
    pseudo("PSEUDO_REP", {repertoire, Field{"first_link", Table::repertoire, 1},
                          Field{"second_link", Table::repertoire, 1}}),
    pseudo("REP_ENTRY", {repertoire, number("slot"), action}),
    {"ACTOR_REP", {unused, repertoire, number("sets_default"), number("default")}},
    {"DEF_ROTATE", vector(part, "angles"), -1},
    {"DEF_OFFSET", vector(part, "offset"), -1},
    {"DEF_VECTOR1", vector(part, "half_axes"), -1},
    {"DEF_VECTOR2", vector(part, "centre"), -1},
    {"DEF_COLOUR", {part, number("colour")}, -1},
    {"DEF_FLAGS", {part, word("flags")}, -1},
    {"DEF_POSITION", vector(part, "target"), -1},
    {"CUT_PART", {part}, 2},
    {"HELD_OFF_LEFT", vector(unused, "offset")},
    {"HELD_ROT_LEFT", vector(unused, "angles")},
    {"THING_CODE", {unused, code("hurt"), code("hits"), code("starts")}},
    {"TRI_SHADE_NAME", {triangle, Field{"lit_as", Table::triangle}}},
    {"HELD_PART_ROTATE", vector(number("global_part"), "angles"), 0, shortest_arc},
    {"HELD_PART_POSITION", vector(number("global_part"), "target"), 0, linear},
    {"PART_TEXTURE", {part, texture}},
    {"END_ACTION", {unused, action}},
    {"SHADE", {part, number("shade")}},
    {"MAKE_QUAD", {triangle, point}},
    {"TRI_TEX_NAME", {triangle, texture}},
    {"TRI_TEXTURE1", {triangle, number("u1"), number("v1"), number("u2")}},
    {"TRI_TEXTURE2", {triangle, number("v2"), number("u3"), number("v3")}},
    {"TRI_TEXTURE3", {triangle, number("u4"), number("v4")}},
    {"THING_CODE_2", {unused, code("picked_up"), code("dies")}},
});
// clang-format on
static_assert(classes.size() == static_cast<std::size_t>(Class::thing_code_2) + 1);

} // namespace

std::string_view name_of(Table table) {
    constexpr std::array<std::string_view, table_count> names{
        "parts", "actors",      "actions", "scenes", "points",  "triangles",
        "codes", "repertoires", "sounds",  "areas",  "textures"};
    return names[static_cast<std::size_t>(table)];
}

std::span<const EventClass> event_classes() {
    return classes;
}

std::array<Field, 4> fields_of(const Event& event, int version) {
    using enum Interaction;
    Fields fields = class_of(event.kind).fields;
    // Before these versions the number is already a global id, or means nothing.
    const auto since = [version](int first, Field field) {
        return version >= first ? field : number(field.name);
    };
    const Interaction kind{event.fields[1]};
    if (event.kind == Class::pseudo_scene) {
        fields[3] = version >= 8 ? fields[3] : unused;
    } else if (event.kind != Class::interact) {
        return fields;
    } else if (kind == hit || kind == pick_up || kind == run_code) {
        fields[2] = since(15, code("code"));
    } else if (kind == hold) {
        fields[2] = actor;
    } else if (kind == sound) {
        fields[2] = since(16, {"sound", Table::sound});
    } else if (kind == spawn || kind == spawn_2) {
        fields[2] = since(43, actor);
        fields[3] = since(43, action);
    }
    return fields;
}

} // namespace diorama::ecstatica
