// The cameras of Blizzard's models and maps, which state their field of view along the picture's
// diagonal.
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

constexpr std::string_view game_camera_name = "game";

/// In degrees, but for the distance. The defaults are those of a player of Warcraft III.
struct Orbit {
    float rotation = 90;
    float angle_of_attack = 304;
    float distance = 1650;
    float roll = 0;
    float fov = 70;
};

/// It sees as far up and down as the game does on a wide screen, whatever the picture's shape.
inline Camera game_camera(glm::vec3 target, const Orbit& orbit = {}) {
    const float turn = orbit.rotation * core::radians_per_degree;
    const float attack = orbit.angle_of_attack * core::radians_per_degree;
    const glm::vec2 heading{std::cos(turn), std::sin(turn)};
    const glm::vec3 ahead{heading * std::cos(attack), std::sin(attack)};
    return with_lens({.eye = core::plain(target - ahead * std::max(orbit.distance, 1.0F)),
                      .target = core::plain(target),
                      .up = core::plain(glm::vec3{heading * -std::sin(attack), std::cos(attack)})},
                     orbit.fov * core::radians_per_degree, 16.0F / 9,
                     orbit.roll * core::radians_per_degree);
}

} // namespace diorama::frame
