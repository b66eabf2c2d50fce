// The artist's portals, fitted to the openings that they stand in.
#pragma once

#include "games/wow/build/rooms.hpp"

namespace diorama::wow::build {

/// One for each that has a shape. Those that are near no opening stay as they are, with a warning.
std::vector<Opening> placed_openings(const Walls& walls, const Field& field, const Project& project,
                                     const Report& report);

} // namespace diorama::wow::build
