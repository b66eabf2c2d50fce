// Cutting a convex polygon by a plane (Sutherland and Hodgman, 1974).
#pragma once

#include <algorithm>
#include <vector>

namespace diorama::collision {

/// Replaces `kept` with the part of the polygon where `distance(corner)` is not negative. A corner
/// within `tolerance` of the plane counts as on it. `cut(from, to, here, there)` makes the corner
/// at which an edge crosses the plane, from its ends and their distances.
template <class Corner, class Scalar, class Distance, class Cut>
void clip(const std::vector<Corner>& polygon, const Distance& distance, Scalar tolerance,
          const Cut& cut, std::vector<Corner>& kept) {
    kept.clear();
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Corner& from = polygon[i];
        const Corner& to = polygon[(i + 1) % polygon.size()];
        const Scalar here = distance(from);
        const Scalar there = distance(to);
        if (here >= -tolerance) {
            kept.push_back(from);
        }
        if (std::min(here, there) < -tolerance && std::max(here, there) > tolerance) {
            kept.push_back(cut(from, to, here, there));
        }
    }
}

/// The same in place, for corners that are points.
template <class Point, class Scalar, class Distance>
void clip(std::vector<Point>& polygon, const Distance& distance, Scalar tolerance) {
    thread_local std::vector<Point> kept;
    const auto cut = [](const Point& from, const Point& to, Scalar here, Scalar there) {
        return from + (to - from) * (here / (here - there));
    };
    clip(polygon, distance, tolerance, cut, kept);
    polygon.swap(kept);
}

} // namespace diorama::collision
