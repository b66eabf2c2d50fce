// Pitch, yaw and roll in degrees, and the axes that they stand for: forward, left and up.
#pragma once

#include "core/math.hpp"
#include "core/text.hpp"
#include "diorama/args.hpp"

namespace diorama::idtech {

inline glm::mat3 axes_of(glm::vec3 angles) {
    const glm::vec3 turn = angles * core::radians_per_degree;
    const glm::vec3 s{std::sin(turn.x), std::sin(turn.y), std::sin(turn.z)};
    const glm::vec3 c{std::cos(turn.x), std::cos(turn.y), std::cos(turn.z)};
    return {{c.x * c.y, c.x * s.y, -s.x},
            {s.z * s.x * c.y - c.z * s.y, s.z * s.x * s.y + c.z * c.y, s.z * c.x},
            {c.z * s.x * c.y + s.z * s.y, c.z * s.x * s.y - s.z * c.y, c.z * c.x}};
}

/// Those that face this way, with no roll.
inline glm::vec3 angles_along(glm::vec3 way) {
    return glm::vec3{-std::atan2(way.z, std::hypot(way.x, way.y)), std::atan2(way.y, way.x), 0} /
               core::radians_per_degree +
           0.0F;
}

inline glm::vec3 angles_of(const glm::mat3& axes) {
    glm::vec3 angles = angles_along(axes[0]);
    const glm::mat3 unrolled = axes_of(angles);
    angles.z = std::atan2(glm::dot(axes[1], unrolled[2]), glm::dot(axes[1], unrolled[1])) /
               core::radians_per_degree;
    return angles;
}

/// Up to nine numbers, written over an identity.
inline glm::mat3 axes_in(std::string_view text) {
    std::array<float, 9> numbers{1, 0, 0, 0, 1, 0, 0, 0, 1};
    core::read_floats(text, numbers);
    return std::bit_cast<glm::mat3>(numbers);
}

inline glm::mat4 frame_of(const glm::mat3& axes, glm::vec3 origin) {
    glm::mat4 frame{axes};
    frame[3] = glm::vec4{origin, 1};
    return frame;
}

/// Where an entity's keys put it: by `origin`, and `rotation` or else `angle`.
inline glm::mat4 frame_in(const Args& args) {
    const Arg* rotation = args.find("rotation");
    return frame_of(rotation ? axes_in(rotation->value) : axes_of({0, args.number("angle"), 0}),
                    core::to_glm(args.vector("origin")));
}

} // namespace diorama::idtech
