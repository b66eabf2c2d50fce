// Cutting a face where it passes from one room to another.
#pragma once

#include "games/wow/build/rooms.hpp"

namespace diorama::wow::build {

/// A polygon with one room before it.
struct Part {
    Polygon polygon;
    std::size_t room = Rooms::solid;
    Polygon samples;  ///< Points of it that have the room's open space ahead.
    double share = 0; ///< Their share of all that were tried.
};

/// By the planes of the walls and portals that stand on it, and as seldom as it can. A part that
/// has no open space in the direction of `normal` is solid.
std::vector<Part> parts_of(const Rooms& rooms, Polygon polygon, Point normal);

} // namespace diorama::wow::build
