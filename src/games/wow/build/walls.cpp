#include "games/wow/build/walls.hpp"

#include <algorithm>

namespace diorama::wow::build {
namespace {

/// Enough for coordinates that were printed with four decimals, or are floats far from the origin.
double flatness_of(const core::Bounds& box, double diagonal) {
    const double farthest = glm::length(glm::max(glm::abs(box.low), glm::abs(box.high)));
    return std::max({std::min(2e-5 * diagonal, 1e-3), 5e-7 * farthest, 1e-9});
}

bool is_within(double radius, glm::vec3 point, const collision::Triangle& triangle) {
    return glm::distance(point, collision::nearest_on_triangle(point, triangle)) <= radius;
}

} // namespace

Polygon polygon_of(const collision::Triangle& triangle) {
    return {triangle.begin(), triangle.end()};
}

Point direction_of(int index, int count) {
    constexpr double golden_angle = 2.399963229728653;
    const double z = 1 - (2 * index + 1.0) / count;
    const double level = std::sqrt(1 - z * z);
    const double turn = golden_angle * (index + 0.5);
    return {level * std::cos(turn), level * std::sin(turn), z};
}

Walls::Walls(std::vector<collision::Triangle> triangles, const core::Bounds& box, double widest_gap)
    : set_{std::move(triangles)}, box_{box}, diagonal_{glm::length(Point{box.size()})},
      flatness_{flatness_of(box, diagonal_)}, crack_{std::max(4 * flatness_, widest_gap)} {
    set_.prepare();
}

std::optional<collision::Hit> Walls::cast(Point from, Point direction) const {
    return set_.cast({from, direction});
}

double Walls::reach(Point from, Point direction) const {
    const std::optional<collision::Hit> hit = cast(from, direction);
    return hit ? hit->distance : collision::endless;
}

std::vector<collision::Triangle> Walls::around(Point point, double radius) const {
    std::vector<collision::Triangle> found;
    set_.collect({point - radius, point + radius}, found);
    return found;
}

bool Walls::is_clear(Point point) const {
    return std::ranges::none_of(around(point, crack()), [&](const collision::Triangle& wall) {
        return is_within(crack(), point, wall);
    });
}

bool Walls::is_clear(const Polygon& polygon) const {
    return std::ranges::any_of(samples_of(polygon), [&](Point point) { return is_clear(point); });
}

bool Walls::has_face(Point point, Point normal) const {
    return std::ranges::any_of(around(point, crack()), [&](const collision::Triangle& wall) {
        return glm::dot(plane_of(polygon_of(wall)).normal, normal) > 0.99 &&
               is_within(crack(), point, wall);
    });
}

} // namespace diorama::wow::build
