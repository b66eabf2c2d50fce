// Time, points, colours and transforms, as plain data. Z is up.
#pragma once

#include <array>
#include <chrono>

namespace diorama {

/// Whole microseconds, so that no sum of steps drifts.
using Time = std::chrono::microseconds;

struct Vec2 {
    float x = 0;
    float y = 0;

    bool operator==(const Vec2&) const = default;
};

struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    bool operator==(const Vec3&) const = default;
};

/// In display space, from 0 to 1, and not premultiplied.
struct Color {
    float r = 1;
    float g = 1;
    float b = 1;
    float a = 1;

    bool operator==(const Color&) const = default;
};

/// Column by column, for column vectors, as in OpenGL: the translation is elements 12 to 14.
struct Mat4 {
    std::array<float, 16> elements{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

    bool operator==(const Mat4&) const = default;
};

struct Box {
    Vec3 minimum;
    Vec3 maximum;
};

/// Scales, then turns about Z, then moves to `position`.
Mat4 placement(Vec3 position, float turn_degrees = 0, float scale = 1);

} // namespace diorama
