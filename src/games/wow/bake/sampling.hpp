// Small pieces of geometry and colour that every step of a bake uses.
#pragma once

#include "core/gamma.hpp"
#include "core/math.hpp"
#include "core/random.hpp"

#include <algorithm>
#include <array>

namespace diorama::wow::bake {

constexpr std::uint32_t nothing = ~0U; ///< As an index.
constexpr float endless = std::numeric_limits<float>::infinity();

using core::to_display;
using core::to_linear;

inline std::uint8_t to_byte(float level) {
    return static_cast<std::uint8_t>(std::lround(core::clamp_finite(level, 0.0F, 1.0F) * 255));
}
inline float strength(glm::vec3 light) {
    return (light.r + light.g + light.b) * (1.0F / 3);
}
inline float squared(float value) {
    return value * value;
}

template <class T>
T blend(const std::array<T, 3>& corners, glm::vec3 barycentrics) {
    return corners[0] * barycentrics.x + corners[1] * barycentrics.y + corners[2] * barycentrics.z;
}

/// Two tangents and the unit vector itself (Duff et al., "Building an Orthonormal Basis", 2017).
inline glm::mat3 basis_around(glm::vec3 n) {
    const float sign = std::copysign(1.0F, n.z);
    const float a = -1 / (sign + n.z);
    const float b = n.x * n.y * a;
    return {{1 + sign * n.x * n.x * a, sign * b, -sign * n.x}, {b, sign + n.y * n.y * a, -n.y}, n};
}

inline glm::vec2 on_circle(float turns) {
    return {std::cos(2 * core::pi * turns), std::sin(2 * core::pi * turns)};
}

constexpr float golden_turn = 0.618034F;

/// Point `index` of `count` that cover the unit square evenly, however they are shifted.
inline glm::vec2 in_square(int index, int count, glm::vec2 shift) {
    const auto i = static_cast<float>(index);
    const float y = i * golden_turn + shift.y;
    return {(i + shift.x) / static_cast<float>(count), y - static_cast<float>(static_cast<int>(y))};
}

/// Takes the unit square evenly to the shares of a triangle's corners.
inline glm::vec3 in_triangle(glm::vec2 square) {
    const float root = std::sqrt(square.x);
    return {1 - root, root * (1 - square.y), root * square.y};
}

inline glm::vec3 on_sphere(int index, int count) {
    const glm::vec2 square = in_square(index, count, {0.5F, 0.1F});
    const float z = 1 - 2 * square.x;
    return {on_circle(square.y) * std::sqrt(1 - z * z), z};
}

} // namespace diorama::wow::bake
