// Planes and convex polygons, in double precision so that repeated cuts leave no gaps.
#pragma once

#include "core/math.hpp"

#include <array>
#include <span>
#include <string>
#include <vector>

namespace diorama::wow::build {

using Point = glm::dvec3;

/// Convex, flat, and counter-clockwise from its front.
using Polygon = std::vector<Point>;

struct Plane {
    Point normal{0, 0, 1}; ///< Of unit length.
    double offset = 0;

    static Plane through(Point point, Point normal) { return {normal, -glm::dot(normal, point)}; }

    double distance(Point point) const { return glm::dot(normal, point) + offset; }
    Point project(Point point) const { return point - normal * distance(point); }
    Plane flipped() const { return {-normal, -offset}; }
    /// Two directions in it, whose cross product is the normal. In a wall the first is level.
    std::array<Point, 2> axes() const;
};

/// Along its normal, and as long as its area.
Point area_vector(const Polygon& polygon);
double area_of(const Polygon& polygon);
/// Between half and all of its narrowest span.
double width_of(const Polygon& polygon);
/// The mean of its corners.
Point middle_of(const Polygon& polygon);
Plane plane_of(const Polygon& polygon);
core::Bounds bounds_of(const Polygon& polygon);

/// Its middle, and a point most of the way to each corner.
std::vector<Point> samples_of(const Polygon& polygon);
/// Whether the point lies over it, seen along its normal.
bool covers(const Polygon& polygon, Point normal, Point point);

Polygon moved(Polygon polygon, Point step);
/// With each edge `margin` further out.
Polygon grown(const Polygon& polygon, Point normal, double margin);

enum class Side { on, front, back, both };

/// Corners within `tolerance` of the plane count for neither side.
Side side_of(const Polygon& polygon, const Plane& plane, double tolerance);

struct Halves {
    Polygon front;
    Polygon back;
};

/// A polygon that lies in the plane goes to the front.
Halves split(Polygon polygon, const Plane& plane, double tolerance);

/// The convex hull of the points' shadows on the plane, without corners that stand out by less than
/// `tolerance`. Empty when it has no area.
Polygon hull_of(std::span<const Point> points, const Plane& plane, double tolerance);

/// The polygon itself up to four corners; otherwise the smallest rectangle around it, or in a wall
/// a level one that is nearly as small.
Polygon quad_around(const Polygon& polygon, Point normal);

/// "1.5,-2,0", as `--eye` takes it.
std::string to_text(Point point);

} // namespace diorama::wow::build
