// The rooms of a building, and the portals between them.
#pragma once

#include "games/wow/build/report.hpp"
#include "games/wow/build/space.hpp"

namespace diorama::wow::build {

struct Portal {
    Polygon outline;
    Plane plane;
    std::size_t front = 0; ///< The room, or later the group, on each side of the plane.
    std::size_t back = 0;
};

/// But for cracks, sight passes from one room to another only through their portals.
struct Rooms {
    static constexpr std::size_t outdoors = 0;
    /// In place of a room: within a wall, or wherever else no camera can be.
    static constexpr std::size_t solid = SIZE_MAX;

    Space space;
    std::vector<std::size_t> of_region;
    std::vector<Point> middles; ///< A point in each room: the outdoors, then from the largest down.
    std::vector<Portal> portals;

    std::size_t of(Space::Region region) const {
        return region == Space::none ? solid : of_region[region];
    }
    /// The one that sees most of the point.
    std::size_t at(Point point) const;

    /// The room whose open space lies just ahead of a point on a face. One that is `expected` is
    /// taken without a look at the walls between.
    std::size_t ahead_of(Point point, Point normal, std::size_t expected = solid) const;
    /// Any room from which the point can be seen, as one in a nook or under a table can.
    std::size_t seeing(Point point, Point normal) const;
    /// Through walls too.
    std::size_t nearest_to(Point point) const;
};

Rooms find_rooms(const Walls& walls, const Project& project, const core::Workers& workers,
                 const Report& report);

} // namespace diorama::wow::build
