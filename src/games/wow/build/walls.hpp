// The triangles that nobody can see through, and how exactly they are taken.
#pragma once

#include "collision/triangle_set.hpp"
#include "games/wow/build/grid.hpp"

namespace diorama::wow::build {

Polygon polygon_of(const collision::Triangle& triangle);

/// Evenly spread over the sphere from the top down, and never along an axis.
Point direction_of(int index, int count);

class Walls {
public:
    /// Gaps up to `widest_gap` are cracks, even where they would otherwise be openings.
    Walls(std::vector<collision::Triangle> triangles, double widest_gap);

    /// Corners that nearly meet are welded, which bounds how many slivers a ray can pass.
    const std::vector<collision::Triangle>& triangles() const { return set_.triangles(); }
    /// The number that one of them had among those that were given.
    std::size_t source_of(std::size_t triangle) const { return sources_[triangle]; }
    const Grid& grid() const { return grid_; }
    /// Points that are this near to a plane lie in it.
    double flatness() const { return flatness_; }
    /// This far from a face, a point is clear of it.
    double skin() const { return grid_.step() / 8; }
    /// A slit of up to this width is taken as closed.
    double crack() const { return crack_; }

    std::optional<collision::Hit> cast(Point from, Point direction,
                                       double reach = collision::endless) const;
    /// Those whose boxes come within `margin` of the points' box.
    std::vector<collision::Triangle> around(const Polygon& points, double margin) const;
    /// Whether a wall that faces this way passes within a skin of the point.
    bool has_face(Point point, Point normal) const;

private:
    Grid grid_;
    std::vector<std::uint32_t> sources_;
    collision::TriangleSet set_;
    double flatness_;
    double crack_;
};

} // namespace diorama::wow::build
