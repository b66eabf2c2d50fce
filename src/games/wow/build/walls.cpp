#include "games/wow/build/walls.hpp"

#include <meshoptimizer.h>

#include <algorithm>

namespace diorama::wow::build {
namespace {

constexpr double crack_yards = 0.15;

/// Enough for coordinates that were printed with four decimals, or are floats far from the origin.
double flatness_of(const Grid& grid) {
    const double farthest = std::max(glm::length(grid.center_of(0)),
                                     glm::length(grid.center_of(grid.cell_of(grid.size() - 1))));
    return std::max(grid.step() / 256, 5e-7 * farthest);
}

/// Each corner moves to the first that is in the same small cube. Those that collapse are left out,
/// and `sources` gets the numbers of the others.
std::vector<collision::Triangle> welded(std::vector<collision::Triangle> triangles, double side,
                                        std::vector<std::uint32_t>& sources) {
    std::vector<glm::vec3> cubes;
    cubes.reserve(3 * triangles.size());
    for (const collision::Triangle& triangle : triangles) {
        for (const glm::vec3& corner : triangle) {
            // Adding zero clears the sign of a zero, which would keep equal cubes apart.
            cubes.emplace_back(glm::round(Point{corner} / side) + 0.0);
        }
    }
    std::vector<unsigned> cube_of(cubes.size());
    std::vector<glm::vec3> firsts;
    firsts.reserve(meshopt_generateVertexRemap(cube_of.data(), nullptr, cubes.size(), cubes.data(),
                                               cubes.size(), sizeof(glm::vec3)));
    for (std::size_t i = 0; i < cube_of.size(); ++i) {
        glm::vec3& corner = triangles[i / 3][i % 3];
        if (cube_of[i] == firsts.size()) {
            firsts.push_back(corner);
        }
        corner = firsts[cube_of[i]];
    }
    for (std::uint32_t i = 0; i < triangles.size(); ++i) {
        if (const auto [a, b, c] = triangles[i]; a != b && b != c && c != a) {
            triangles[sources.size()] = triangles[i];
            sources.push_back(i);
        }
    }
    triangles.resize(sources.size());
    return triangles;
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

Walls::Walls(std::vector<collision::Triangle> triangles, double widest_gap)
    : grid_{triangles}, set_{welded(std::move(triangles), skin() / 2, sources_)},
      flatness_{flatness_of(grid_)},
      crack_{std::max({crack_yards * grid_.yard(), grid_.step() / 2, widest_gap})} {
    set_.prepare();
}

std::optional<collision::Hit> Walls::cast(Point from, Point direction, double reach) const {
    return set_.cast({from, direction, static_cast<float>(reach)});
}

std::vector<collision::Triangle> Walls::around(const Polygon& points, double margin) const {
    std::vector<collision::Triangle> found;
    set_.collect(collision::grown(bounds_of(points), static_cast<float>(margin)), found);
    return found;
}

bool Walls::has_face(Point point, Point normal) const {
    return std::ranges::any_of(around({point}, skin()), [&](const collision::Triangle& wall) {
        const std::optional<collision::Hit> hit = collision::intersect(
            {point + normal * skin(), -normal, static_cast<float>(2 * skin())}, wall);
        return hit && glm::dot(glm::normalize(Point{hit->normal}), normal) > 0.9;
    });
}

} // namespace diorama::wow::build
