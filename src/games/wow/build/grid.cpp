#include "games/wow/build/grid.hpp"

#include <algorithm>

namespace diorama::wow::build {
namespace {

constexpr double finest_step_yards = 0.15;
constexpr double most_cells = 8e6;
/// A lower building is taken for a scale model of a house with this diagonal.
constexpr double least_height_yards = 2;
constexpr double house_diagonal_yards = 16;
/// In cells. The air must be able to pass round the building.
constexpr int margin = 6;

core::Bounds box_of(std::span<const collision::Triangle> triangles) {
    core::Bounds all;
    core::Bounds upright;
    for (const collision::Triangle& triangle : triangles) {
        const Point normal =
            glm::cross(Point{triangle[1] - triangle[0]}, Point{triangle[2] - triangle[0]});
        const bool is_upright = std::abs(normal.z) < 0.9 * glm::length(normal);
        for (const glm::vec3& corner : triangle) {
            all.add(corner);
            if (is_upright) {
                upright.add(corner);
            }
        }
    }
    if (upright.empty()) {
        return all.empty() ? core::Bounds{glm::vec3{0}, glm::vec3{1}} : all;
    }
    upright.low.z = all.low.z;
    upright.high.z = all.high.z;
    return upright;
}

} // namespace

Grid::Grid(std::span<const collision::Triangle> triangles) {
    const core::Bounds box = box_of(triangles);
    const Point extent = Point{box.high} - Point{box.low};
    const auto cells = [&] {
        return glm::ceil(extent / step_) + Point{2 * margin, 2 * margin, margin + 2};
    };
    yard_ = extent.z >= least_height_yards
                ? 1
                : std::clamp(glm::length(extent) / house_diagonal_yards, 1e-9, 1.0);
    step_ = finest_step_yards * yard_;
    while (cells().x * cells().y * cells().z > most_cells) {
        step_ *= 1.05;
    }
    size_ = glm::ivec3{cells()};
    ground_ = box.low.z;
    // The ground runs through the middle of the lowest layer in use.
    origin_ = Point{box.low} - Point{margin - 0.5, margin - 0.5, 1.5} * step_;
}

bool Grid::is_at_border(Cell cell) const {
    const glm::ivec3 at = place_of(cell);
    return at.x == 1 || at.y == 1 || glm::any(glm::equal(at, size_ - 2));
}

} // namespace diorama::wow::build
