// GLM, and the bridges between it and the plain types of the public API.
#pragma once

#include "diorama/geometry.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include <bit>
#include <cmath>
#include <limits>
#include <numbers>

namespace diorama::core {

constexpr float pi = std::numbers::pi_v<float>;
constexpr float radians_per_degree = pi / 180;

inline glm::vec2 to_glm(Vec2 v) {
    return {v.x, v.y};
}
inline glm::vec3 to_glm(Vec3 v) {
    return {v.x, v.y, v.z};
}
inline glm::vec4 to_glm(Color c) {
    return {c.r, c.g, c.b, c.a};
}
inline glm::mat4 to_glm(const Mat4& m) {
    return std::bit_cast<glm::mat4>(m);
}

inline Vec2 plain(glm::vec2 v) {
    return {v.x, v.y};
}
inline Vec3 plain(glm::vec3 v) {
    return {v.x, v.y, v.z};
}
inline Color plain(glm::vec4 c) {
    return {c.r, c.g, c.b, c.a};
}
inline Mat4 plain(const glm::mat4& m) {
    return std::bit_cast<Mat4>(m);
}

inline glm::vec3 transform_vector(const glm::mat4& m, glm::vec3 v) {
    return glm::vec3{m[0] * v.x + m[1] * v.y + m[2] * v.z};
}
inline glm::vec3 transform_point(const glm::mat4& m, glm::vec3 p) {
    return glm::vec3{m[0] * p.x + m[1] * p.y + m[2] * p.z + m[3]};
}

/// The lengths of the three axes.
inline glm::vec3 scale_of(const glm::mat4& m) {
    return {glm::length(glm::vec3{m[0]}), glm::length(glm::vec3{m[1]}),
            glm::length(glm::vec3{m[2]})};
}

inline bool is_finite(glm::vec3 v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

/// `fallback` when the vector has no direction.
inline glm::vec3 unit_or(glm::vec3 v, glm::vec3 fallback) {
    const float length = glm::length(v);
    return length > 1e-12F && std::isfinite(length) ? v / length : fallback;
}

/// Like clamp, but NaN gives `low`: safe to convert to an integer.
template <class T>
T clamp_finite(T value, T low, T high) {
    return value >= low ? (value <= high ? value : high) : low;
}

inline float to_seconds(Time time) {
    return static_cast<float>(time.count()) * 1e-6F;
}

inline double to_milliseconds(Time time) {
    return static_cast<double>(time.count()) / 1000;
}

/// For lengths of time from files: never negative, and at most a year.
inline Time from_seconds(double seconds) {
    return Time{std::llround(clamp_finite(seconds, 0.0, 365.0 * 86'400) * 1e6)};
}

/// An axis-aligned box that starts empty.
struct Bounds {
    glm::vec3 low{std::numeric_limits<float>::infinity()};
    glm::vec3 high{-std::numeric_limits<float>::infinity()};

    void add(glm::vec3 point) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    bool empty() const { return !(low.x <= high.x); }
    glm::vec3 center() const { return (low + high) / 2.0F; }
    glm::vec3 size() const { return high - low; }
};

inline Bounds to_glm(const Box& box) {
    return {to_glm(box.minimum), to_glm(box.maximum)};
}
inline Box plain(const Bounds& box) {
    return {plain(box.low), plain(box.high)};
}

} // namespace diorama::core
