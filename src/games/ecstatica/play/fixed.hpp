// The game's integer geometry: 16-bit vectors that wrap, 65536 angle steps to the turn, and
// matrices and ratios with 14 fraction bits. +Y is down.
#pragma once

#include <glm/vec3.hpp>

#include <array>
#include <cstdint>

namespace diorama::ecstatica {

constexpr int one = 1 << 14;
constexpr int quarter_turn = 0x4000;

using Vector = glm::ivec3;

constexpr int wrapped(std::int64_t value) {
    return static_cast<std::int16_t>(value);
}

inline Vector wrapped(Vector v) {
    return {wrapped(v.x), wrapped(v.y), wrapped(v.z)};
}

struct Matrix {
    std::array<Vector, 3> rows{{{one, 0, 0}, {0, one, 0}, {0, 0, one}}};

    Vector column(int i) const { return {rows[0][i], rows[1][i], rows[2][i]}; }
    Matrix transposed() const { return {{column(0), column(1), column(2)}}; }
    bool operator==(const Matrix&) const = default;
};

Vector operator*(const Matrix& m, Vector v);
Matrix operator*(const Matrix& a, const Matrix& b);

Matrix about_x(int angle);
Matrix about_y(int angle);
Matrix about_z(int angle);

/// ((m Ry) Rx) Rz, rounding at each step as the game does.
Matrix turned(const Matrix& m, Vector angles);
Vector euler_angles(Matrix m);

/// atan2(p, q), in the game's coarse steps.
int angle_of(int p, int q);
/// Of a fraction, which is clamped.
int arcsine(std::int64_t fraction);

/// Moves `share` of the way; along the shorter arc for angles.
Vector blended(Vector from, Vector to, int share, bool angles);

/// An origin and its axes.
struct Space {
    Vector origin{0};
    Matrix axes;
};

} // namespace diorama::ecstatica
