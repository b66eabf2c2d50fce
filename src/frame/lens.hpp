// The camera of a Blizzard model, which states its field of view along the picture's diagonal.
#pragma once

#include "core/math.hpp"
#include "frame/view_builder.hpp"

namespace diorama::frame {

/// A field of view that is not above zero leaves the camera's own.
inline Camera with_lens(Camera camera, float diagonal_radians, float aspect, float roll_radians) {
    if (diagonal_radians > 0) {
        camera.fov_degrees =
            diagonal_radians / std::sqrt(1 + aspect * aspect) / core::radians_per_degree;
    }
    const Viewpoint level = viewpoint_of(camera);
    camera.up =
        core::plain(level.up * std::cos(roll_radians) + level.right * std::sin(roll_radians));
    return camera;
}

} // namespace diorama::frame
