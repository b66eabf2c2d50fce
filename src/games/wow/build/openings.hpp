// Finding doorways, windows and stairwells. These are guesses from shape alone: a wrong or missing
// one makes culling worse, and never makes it wrong.
#pragma once

#include "core/workers.hpp"
#include "games/wow/build/walls.hpp"

namespace diorama::wow::build {

struct Opening {
    Polygon outline;
    Plane plane;
    Point center{0};     ///< In the clear.
    bool framed = false; ///< The space widens on both sides of it.
    std::string placed;  ///< What to call it, when it is the artist's.
};

/// The closed holes in the planes of walls and floors where the space narrows. A thick wall gives
/// one at each face. None crosses another, or one of those that are `placed`, which come first.
std::vector<Opening> find_openings(const Walls& walls, std::vector<Opening> placed,
                                   const core::Workers& workers);

/// The hole that is most like a rough outline; or, for a single point, the least one near it.
std::optional<Opening> snap(const Walls& walls, const Polygon& rough);

} // namespace diorama::wow::build
