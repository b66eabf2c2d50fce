// The triangles that nobody can see through, and how exactly they are taken.
#pragma once

#include "collision/triangle_set.hpp"
#include "games/wow/build/polygon.hpp"

namespace diorama::wow::build {

Polygon polygon_of(const collision::Triangle& triangle);

/// Evenly spread over the sphere, and never along an axis.
Point direction_of(int index, int count);

class Walls {
public:
    /// The box, which is not empty, holds all of the building, and sets the tolerances. Gaps up to
    /// `widest_gap` are cracks, even where the box asks for less.
    Walls(std::vector<collision::Triangle> triangles, const core::Bounds& box,
          double widest_gap = 0);

    const std::vector<collision::Triangle>& triangles() const { return set_.triangles(); }
    const core::Bounds& box() const { return box_; }
    double diagonal() const { return diagonal_; }
    /// Points that are this near to a plane lie in it.
    double flatness() const { return flatness_; }
    /// A gap is closed when all of it is this near to a wall.
    double crack() const { return crack_; }

    std::optional<collision::Hit> cast(Point from, Point direction) const;
    /// To the first wall, or infinite.
    double reach(Point from, Point direction) const;

    /// Those whose boxes come within `radius`.
    std::vector<collision::Triangle> around(Point point, double radius) const;
    /// Whether it is more than a crack away from every wall.
    bool is_clear(Point point) const;
    /// Whether some of it is.
    bool is_clear(const Polygon& polygon) const;
    /// Whether a wall that faces this way passes through the point.
    bool has_face(Point point, Point normal) const;

private:
    collision::TriangleSet set_;
    core::Bounds box_;
    double diagonal_;
    double flatness_;
    double crack_;
};

} // namespace diorama::wow::build
