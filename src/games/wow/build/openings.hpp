// Fitting a flat outline to a doorway, a window or the mouth of a cave.
#pragma once

#include "games/wow/build/chambers.hpp"

namespace diorama::wow::build {

struct Opening {
    Polygon outline;
    Plane plane;
    Point center{0};      ///< In the clear.
    std::string placed;   ///< What to call it, when it is the artist's.
    std::size_t edit = 0; ///< Then also its number among the project's portals.

    /// Whether the point lies in it, or up to `depth` before or behind it.
    bool holds(Point point, double depth) const {
        return std::abs(plane.distance(point)) <= depth && covers(outline, plane.normal, point);
    }
};

/// The least section of the space near a passage, in the face of a wall if one is there. None when
/// no plane closes it.
std::optional<Opening> opening_at(const Walls& walls, const Field& field, const Passage& passage);

/// What these rays pass through near their origins, in a wall with about this normal.
std::optional<Opening> opening_for(const Walls& walls, std::span<const collision::Ray> rays,
                                   Point normal);

/// The hole that is most like a rough outline; or, for a single point, the least one near it.
std::optional<Opening> snap(const Walls& walls, const Field& field, const Polygon& rough);

} // namespace diorama::wow::build
