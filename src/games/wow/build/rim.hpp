// The real edge of an opening, which the cells give only roughly.
#pragma once

#include "games/wow/build/walls.hpp"

namespace diorama::wow::build {

struct Rim {
    Polygon outline; ///< Convex, and reaching a little into the walls.
    Plane plane;
    /// Zero for a hole that lies exactly in the plane and has walls all round. It grows as they lie
    /// off the plane or are missing, and is endless when most are.
    double misfit = 0;
};

/// The walls round one opening.
class Surround {
public:
    /// They are sought up to `reach` from the points.
    Surround(const Walls& walls, const Polygon& points, double reach);

    /// The planes with the most wall in them, among those that pass within `depth` of the middle
    /// and whose normals have at least this cosine with `normal`.
    std::vector<Plane> planes(Point middle, double depth, Point normal, double least_cosine) const;

    /// Of the hole that holds the points, which lie in the plane. None when they all are in a wall.
    std::optional<Rim> rim(const Plane& plane, Polygon points) const;

private:
    const Walls& walls_;
    double reach_;
    std::vector<collision::Triangle> triangles_;
};

} // namespace diorama::wow::build
