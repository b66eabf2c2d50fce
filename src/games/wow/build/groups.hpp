// Rooms into groups, as the artist's edits and the format's limits have it.
#pragma once

#include "games/wow/build/pieces.hpp"

namespace diorama::wow::build {

struct Group {
    std::string name;
    bool indoor = false;
    bool always_drawn = false; ///< It holds faces that its portals do not lead to.
    std::vector<std::size_t> rooms;
    std::vector<Piece> pieces;
    bool is_floorless = false; ///< The game would take a camera in it to be outdoors.

    bool holds(std::size_t room) const;
    /// Of its pieces.
    core::Bounds bounds() const;
};

struct Plan {
    std::vector<Group> groups;
    std::vector<Portal> portals;
};

Plan plan_groups(std::vector<Piece> pieces, const Walls& walls, const Rooms& rooms,
                 const Project& project, const Report& report);

/// Cuts a group in two with an upright plane, and appends the second half. Indoors, a portal joins
/// them.
void halve(std::size_t group, double tolerance, Plan& plan);

} // namespace diorama::wow::build
