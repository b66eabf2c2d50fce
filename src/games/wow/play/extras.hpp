// The glTF extras in which an exported building keeps what glTF has no place for, so that `build`
// can put it together again. docs/editing.md describes them.
#pragma once

#include "games/wow/format/facets.hpp"

#include <array>
#include <string>

namespace diorama::wow::extra {

constexpr int version = 1;
/// The further scene of what is not drawn: portals, and faces that are only solid.
constexpr const char* markers_scene = "Markers";

/// The node that stands for the whole.
constexpr const char* records_node = "WMO records";

// On that node. Records are in hexadecimal.
constexpr const char* format_version = "wmo_version";
constexpr const char* root_records = "wmo_root";
constexpr const char* lights_file = "wmo_lights";
/// Of all that a group has but the triangles that it draws.
inline std::string group_records(std::size_t group) {
    return "wmo_records_" + std::to_string(group);
}

// Each of these says what a node is, by its number in the building.
constexpr const char* group = "wmo_group";
constexpr const char* portal = "wmo_portal";
constexpr const char* doodad = "wmo_doodad";
constexpr const char* light = "wmo_light";
constexpr const char* fog = "wmo_fog";
constexpr const char* liquid = "wmo_liquid"; ///< The number is its group's.
constexpr const char* markers = "wmo_markers";
constexpr const char* ignored = "wmo_ignored";

// On the triangles of a group.
constexpr const char* face_flags = "wmo_face_flags";
constexpr const char* batch_class = "wmo_batch_class"; ///< Absent for those that are not drawn.
constexpr const char* lightmapped = "wmo_lightmapped"; ///< The second set of UVs is the lightmap's.
constexpr const char* carriers = "wmo_carriers";       ///< The number of the first `Carrier`'s set.

// On a doodad.
constexpr const char* model = "wmo_model";
constexpr const char* set = "wmo_set";

// On a material.
constexpr const char* material = "wmo_material";
constexpr std::array<const char*, 3> textures{"wmo_texture", "wmo_second_texture",
                                              "wmo_third_texture"};
constexpr const char* shader = "wmo_shader";
constexpr const char* flags = "wmo_flags";
constexpr const char* blend = "wmo_blend";

/// The sets of UVs that carry a group's vertex colours. Programs keep UVs exactly, and blend them
/// where they cut a face, while they keep only one set of colours.
enum Carrier : std::size_t {
    light_red_green,
    light_blue_alpha,
    shown_red_green, ///< The vertex colour as it was exported, by which new paint is told.
    shown_blue_and_weight,
    shares_red_green, ///< These two are there only where the group has layer shares.
    shares_blue_alpha,
};

/// It is added to each number that is carried, since a program gives new faces UVs near zero.
constexpr float carried_offset = 2;

inline std::size_t carrier_count(const Channels& channels) {
    return channels.layer_shares                      ? shares_blue_alpha + 1
           : channels.light || channels.layer_weights ? shown_blue_and_weight + 1
                                                      : 0;
}

} // namespace diorama::wow::extra
