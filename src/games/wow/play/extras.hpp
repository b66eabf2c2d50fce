// The glTF extras in which an exported building keeps what glTF has no place for, so that `build`
// can put it together again. docs/building.md describes them.
#pragma once

#include "games/wow/format/wmo.hpp"

#include <glm/gtc/color_space.hpp>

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

// On a doodad.
constexpr const char* model = "wmo_model";
constexpr const char* set = "wmo_set";

// On a material.
constexpr const char* material = "wmo_material";
inline constexpr std::array textures{"wmo_texture", "wmo_second_texture", "wmo_third_texture"};
constexpr const char* shader = "wmo_shader";
constexpr const char* flags = "wmo_flags";
constexpr const char* blend = "wmo_blend";

/// The sets of vertex colours on a group's triangles.
enum ColorSet : std::size_t {
    shown,        ///< The light as it looks. It is the one to paint on.
    stored,       ///< The light as the file has it, with the layer weight as alpha.
    first_shown,  ///< A copy of the first, which tells what was painted; and the light's alpha.
    layer_shares, ///< Only where the group has them.
};

/// These two follow the sRGB curve, since Blender keeps a colour as bytes on it.
inline glm::vec4 color_of(wmo::Bgra bytes) {
    return glm::min(glm::convertSRGBToLinear(bytes.color()), 1.0F);
}
inline wmo::Bgra bytes_of(glm::vec4 color) {
    return wmo::Bgra::of(glm::convertLinearToSRGB(color));
}

} // namespace diorama::wow::extra
