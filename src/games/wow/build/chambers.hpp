// Deciding, from the shape of the space alone, what would make a room and where it is left.
#pragma once

#include "games/wow/build/field.hpp"

namespace diorama::wow::build {

/// Where two chambers meet, or one and the outdoors.
struct Passage {
    Point middle{0};    ///< Where it is widest.
    Point direction{0}; ///< Through it.
    double radius = 0;  ///< There.
    double size = 0;    ///< From its middle to its farthest part.
};

/// A roofed space that makes no room.
struct Rejection {
    enum class Cause { small, open, faces_away };

    Cause cause = Cause::small;
    Point middle{0};
};

struct Chambers {
    std::vector<Point> middles;
    std::vector<Passage> passages; ///< The widest first.
    std::optional<Rejection> largest_rejected;
};

/// Whether a space could be a room by its size: its volume in cells, and its widest cell.
bool is_roomy(const Field& field, std::size_t volume, Cell peak);

/// It also fills the hollows: the spaces inside things, which show only the backs of their walls.
Chambers find_chambers(const Walls& walls, Field& field);

} // namespace diorama::wow::build
