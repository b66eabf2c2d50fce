// The cubic cells in which a building's space is sampled.
#pragma once

#include "collision/geometry.hpp"
#include "games/wow/build/polygon.hpp"

namespace diorama::wow::build {

using Cell = std::uint32_t;

/// From a cell to one of the 27 in the cube round it.
inline glm::ivec3 step_to(int number) {
    return glm::ivec3{number % 3, number / 3 % 3, number / 9} - 1;
}

/// The outermost cells are in no use, so that every other has all its neighbours.
class Grid {
public:
    /// Round all that stands upright. A wide ground would only make the cells coarse.
    explicit Grid(std::span<const collision::Triangle> triangles);

    /// What counts as a yard: less, in a building that is too small for people.
    double yard() const { return yard_; }
    /// The side of a cell.
    double step() const { return step_; }
    /// The height of the lowest triangle. All below it is taken as earth.
    double ground() const { return ground_; }
    glm::ivec3 size() const { return size_; }
    std::size_t count() const { return std::size_t{stride(2)} * size_.z; }

    Cell stride(int axis) const { return axis == 0 ? 1 : axis == 1 ? size_.x : size_.x * size_.y; }
    Cell cell_of(glm::ivec3 at) const { return at.x + size_.x * (at.y + size_.y * at.z); }
    glm::ivec3 place_of(Cell cell) const {
        return {cell % size_.x, cell / size_.x % size_.y, cell / stride(2)};
    }
    std::array<Cell, 6> neighbours(Cell cell) const {
        return {cell - 1,         cell + 1,         cell - stride(1),
                cell + stride(1), cell - stride(2), cell + stride(2)};
    }

    /// In cells, from the grid's lowest corner.
    Point local(Point point) const { return (point - origin_) * (1 / step_); }
    Point center_of(Cell cell) const { return origin_ + (Point{place_of(cell)} + 0.5) * step_; }
    std::optional<Cell> cell_at(Point point) const {
        const Point at = local(point);
        const bool is_inside = at.x >= 1 && at.y >= 1 && at.z >= 1 && at.x < size_.x - 1 &&
                               at.y < size_.y - 1 && at.z < size_.z - 1;
        return is_inside ? std::optional{cell_of(glm::ivec3{at})} : std::nullopt;
    }
    /// One that is outdoors in any building: a top corner.
    Cell open_air() const { return cell_of({1, 1, size_.z - 2}); }
    /// Whether it is among the last in use, at a side or at the top.
    bool is_at_border(Cell cell) const;

private:
    Point origin_{0};
    glm::ivec3 size_{0};
    double yard_ = 1;
    double step_ = 1;
    double ground_ = 0;
};

} // namespace diorama::wow::build
