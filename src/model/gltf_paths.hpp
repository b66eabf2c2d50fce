// What glTF calls the target of each kind of channel, for its reader and its writer.
#pragma once

#include "model/model.hpp"

#include <algorithm>

namespace diorama::model::gltf_paths {

constexpr const char* pointer_extension = "KHR_animation_pointer";
constexpr const char* transform_extension = "KHR_texture_transform";

/// A pointer is the list, the owner's index and the property. A part of a pose has no list.
struct Path {
    Channel::Target target;
    int width;
    std::string_view list;
    std::string_view property;
};

using enum Channel::Target;

inline constexpr auto paths = std::to_array<Path>(
    {{translation, 3, "", "translation"},
     {rotation, 4, "", "rotation"},
     {scale, 3, "", "scale"},
     {color, 4, "/materials/", "/pbrMetallicRoughness/baseColorFactor"},
     {uv_offset, 2, "/materials/",
      "/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset"},
     {uv_rotation, 1, "/materials/",
      "/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/rotation"},
     {uv_scale, 2, "/materials/",
      "/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/scale"},
     {light_color, 3, "/extensions/KHR_lights_punctual/lights/", "/color"},
     {light_intensity, 1, "/extensions/KHR_lights_punctual/lights/", "/intensity"}});

/// Visibility has none.
inline const Path& path_of(Channel::Target target) {
    return *std::ranges::find(paths, target, &Path::target);
}

} // namespace diorama::model::gltf_paths
