#include "games/ecstatica/play/fixed.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace diorama::ecstatica {
namespace {

constexpr double radians_per_step = std::numbers::pi / (2 * quarter_turn);

int sine(int angle) {
    return static_cast<int>(std::sin(wrapped(angle) * radians_per_step) * one);
}

int cosine(int angle) {
    return static_cast<int>(std::cos(wrapped(angle) * radians_per_step) * one);
}

int dot(Vector a, Vector b) {
    return wrapped((std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y + std::int64_t{a.z} * b.z) >>
                   14);
}

} // namespace

Vector operator*(const Matrix& m, Vector v) {
    return {dot(m.rows[0], v), dot(m.rows[1], v), dot(m.rows[2], v)};
}

Matrix operator*(const Matrix& a, const Matrix& b) {
    const Matrix columns = b.transposed();
    return {{columns * a.rows[0], columns * a.rows[1], columns * a.rows[2]}};
}

Matrix about_x(int angle) {
    return {{{{one, 0, 0}, {0, cosine(angle), -sine(angle)}, {0, sine(angle), cosine(angle)}}}};
}

Matrix about_y(int angle) {
    return {{{{cosine(angle), 0, sine(angle)}, {0, one, 0}, {-sine(angle), 0, cosine(angle)}}}};
}

Matrix about_z(int angle) {
    return {{{{cosine(angle), -sine(angle), 0}, {sine(angle), cosine(angle), 0}, {0, 0, one}}}};
}

Matrix turned(const Matrix& m, Vector angles) {
    return m * about_y(angles.y) * about_x(angles.x) * about_z(angles.z);
}

Vector euler_angles(Matrix m) {
    Vector angles;
    angles.y = angle_of(m.rows[0].z, m.rows[2].z);
    m = about_y(-angles.y) * m;
    angles.x = angle_of(-m.rows[1].z, m.rows[2].z);
    m = about_x(-angles.x) * m;
    angles.z = angle_of(m.rows[1].x, m.rows[0].x);

    const auto is_large = [](int angle) { return angle < -quarter_turn || angle >= quarter_turn; };
    if (std::ranges::count_if(std::array{angles.x, angles.y, angles.z}, is_large) >= 2) {
        return wrapped({2 * quarter_turn - angles.x, angles.y - 2 * quarter_turn,
                        angles.z - 2 * quarter_turn});
    }
    return angles;
}

int angle_of(int p, int q) {
    if (q == 0) {
        return p > 0 ? quarter_turn : -quarter_turn;
    }
    // The game looks the slope up in a fine table, then in a coarse one.
    const int slope = (std::abs(p) << 8) / std::abs(q);
    const double tangent = slope < 0x400 ? (slope >> 2) / 64.0 : (slope >> 6) / 4.0;
    int steps = slope < 0x4000
                    ? static_cast<int>(std::lround(128 / std::numbers::pi * std::atan(tangent)))
                : slope < 0x5200 ? 63
                                 : 64;
    steps = q < 0 ? 128 - steps : steps;
    return wrapped(p <= 0 ? -256 * steps : 256 * steps);
}

int arcsine(std::int64_t fraction) {
    return static_cast<int>(
        std::asin(static_cast<double>(std::clamp<std::int64_t>(fraction, -one, one)) / one) /
        radians_per_step);
}

Vector blended(Vector from, Vector to, int share, bool angles) {
    const Vector way = angles ? wrapped(to - from) : to - from;
    return wrapped(from + (way * share >> 14));
}

} // namespace diorama::ecstatica
