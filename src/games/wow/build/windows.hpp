// Finding the openings that can be seen through and not walked through: windows, slits and grilles.
#pragma once

#include "games/wow/build/rooms.hpp"

namespace diorama::wow::build {

/// Where one room sees another, and not through a portal.
struct Window {
    std::size_t from = 0;
    std::size_t to = 0;
    Point normal{0};                  ///< Of the wall, on the side of `to`.
    std::vector<collision::Ray> rays; ///< Each starts where it passes the wall.
};

/// It casts rays from all over each room, other ones for each `round`. What shows only through
/// cracks is left out. Those with the most rays come first.
std::vector<Window> find_windows(const Rooms& rooms, std::size_t round,
                                 const core::Workers& workers);

} // namespace diorama::wow::build
