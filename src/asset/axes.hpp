// The arithmetic of skeletons that every game shares: three axes, and turning them to a camera.
#pragma once

#include "asset/instance.hpp"
#include "model/billboard.hpp"

namespace diorama::asset::axes {

/// By the formula for unit quaternions, even when this one is not: real models rely on it.
inline glm::mat3 rotation_matrix(glm::vec4 q) {
    return {
        {1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.w * q.z), 2 * (q.x * q.z - q.w * q.y)},
        {2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z + q.w * q.x)},
        {2 * (q.x * q.z + q.w * q.y), 2 * (q.y * q.z - q.w * q.x),
         1 - 2 * (q.x * q.x + q.y * q.y)}};
}

inline glm::mat3 scaled(const glm::mat3& axes, glm::vec3 scale) {
    return {axes[0] * scale.x, axes[1] * scale.y, axes[2] * scale.z};
}

inline glm::mat3 normalized(const glm::mat3& axes) {
    return {core::unit_or(axes[0], {1, 0, 0}), core::unit_or(axes[1], {0, 1, 0}),
            core::unit_or(axes[2], {0, 0, 1})};
}

inline glm::vec3 lengths(const glm::mat3& axes) {
    return {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
}

/// The matrix with these axes that takes `pivot` to `origin`.
inline glm::mat4 about_pivot(const glm::mat3& axes, glm::vec3 origin, glm::vec3 pivot) {
    return {glm::vec4{axes[0], 0}, glm::vec4{axes[1], 0}, glm::vec4{axes[2], 0},
            glm::vec4{origin - axes * pivot, 1}};
}

/// Spins the axes about axis `about` until axis `facing` points at the viewer as well as it can.
inline glm::mat3 spun_to_face(const glm::mat3& axes, int about, int facing, glm::vec3 back) {
    glm::vec3 across = back * normalized(axes);
    across[about] = 0;
    glm::mat3 spin{1};
    spin[facing] = core::unit_or(across, spin[facing]);
    const int third = 3 - about - facing;
    spin[third] = glm::cross(spin[(third + 1) % 3], spin[(third + 2) % 3]);
    return axes * spin;
}

using model::Billboard;

/// MDX and M2 both flag the four kinds with this bit and the next three.
constexpr std::uint32_t billboard_bit = 0x8;

constexpr Billboard billboard_of(std::uint32_t flags) {
    const std::uint32_t kinds = flags / billboard_bit % 16;
    return kinds == 0 ? Billboard::none : static_cast<Billboard>(1 + std::countr_zero(kinds));
}

/// `rotation` is the node's own, which a full billboard keeps on top of facing the viewer.
inline glm::mat3 billboarded(Billboard kind, const glm::mat3& axes, const glm::mat3& rotation,
                             const frame::Viewpoint& viewpoint) {
    switch (kind) {
    case Billboard::full:
        return scaled(glm::mat3{viewpoint.back, viewpoint.right, viewpoint.up} * rotation,
                      lengths(axes));
    case Billboard::about_x:
        return spun_to_face(axes, 0, 1, viewpoint.back);
    case Billboard::about_y:
        return spun_to_face(axes, 1, 0, viewpoint.back);
    case Billboard::about_z:
        return spun_to_face(axes, 2, 0, viewpoint.back);
    case Billboard::none:
        break;
    }
    return axes;
}

} // namespace diorama::asset::axes
