#include "diorama/stock/spline.hpp"

#include "games/idtech/game/classes/stock.hpp"

#include <algorithm>

namespace diorama::stock {
namespace {

constexpr std::size_t most_points = 1024;
constexpr int steps = 32; ///< Between two of them.

glm::vec4 catmull_rom(float t) {
    return glm::vec4{((2 - t) * t - 1) * t, (3 * t - 5) * t * t + 2, ((4 - 3 * t) * t + 1) * t,
                     (t - 1) * t * t} /
           2.0F;
}

glm::vec4 b_spline(float t) {
    const float s = 1 - t;
    return glm::vec4{s * s * s, (3 * t - 6) * t * t + 4, (3 * s - 6) * s * s + 4, t * t * t} / 6.0F;
}

/// With one more in line beyond each end, so that the curve reaches the ends.
std::vector<glm::vec3> controls_in(std::string_view text) {
    const std::vector<std::string_view> words = core::split(text, " \t()");
    std::vector<glm::vec3> points;
    for (std::size_t i = 2; i + 2 < words.size() && points.size() < most_points; i += 3) {
        glm::vec3& point = points.emplace_back(0);
        for (int axis = 0; axis < 3; ++axis) {
            core::read_floats(words[i + axis], {&point[axis], 1});
        }
    }
    if (points.size() < 2) {
        return {};
    }
    points.insert(points.begin(), 2.0F * points[0] - points[1]);
    points.push_back(2.0F * points.back() - points[points.size() - 2]);
    return points;
}

} // namespace

Spline::Spline(std::string_view text) {
    const auto weights =
        core::starts_ignoring_case(text, "curve_CatmullRomSpline") ? catmull_rom : b_spline;
    const std::vector<glm::vec3> controls = controls_in(text);
    for (std::size_t i = 0; i + 3 < controls.size(); ++i) {
        const glm::mat4x3 span{controls[i], controls[i + 1], controls[i + 2], controls[i + 3]};
        for (int step = i == 0 ? 0 : 1; step <= steps; ++step) {
            const glm::vec3 point = span * weights(static_cast<float>(step) / steps);
            lengths_.push_back(
                empty() ? 0 : lengths_.back() + glm::distance(to_glm(points_.back()), point));
            points_.push_back(plain(point));
        }
    }
}

std::size_t Spline::piece_at(float share) const {
    const auto end =
        std::lower_bound(lengths_.begin() + 1, lengths_.end() - 1, share * lengths_.back());
    return static_cast<std::size_t>(end - lengths_.begin());
}

Vec3 Spline::at(float share) const {
    const std::size_t i = piece_at(share);
    const float within =
        (share * lengths_.back() - lengths_[i - 1]) / (lengths_[i] - lengths_[i - 1]);
    return plain(glm::mix(to_glm(points_[i - 1]), to_glm(points_[i]),
                          core::clamp_finite(within, 0.0F, 1.0F)));
}

Vec3 Spline::angles_at(float share) const {
    const std::size_t i = piece_at(share);
    return plain(angles_along(to_glm(points_[i]) - to_glm(points_[i - 1])));
}

} // namespace diorama::stock
