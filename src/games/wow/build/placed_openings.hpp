// The artist's portals, fitted to the openings that they stand in.
#pragma once

#include "games/wow/build/openings.hpp"
#include "games/wow/build/report.hpp"

#include <functional>

namespace diorama::wow::build {

/// Gives the opening that a rough outline, or a single point, stands in.
using Snap = std::function<std::optional<Opening>(const Polygon&)>;

/// One for each that has a shape. Those that are near no opening stay as they are, with a warning.
std::vector<Opening> placed_openings(const Project& project, const Snap& snap,
                                     const Report& report);

} // namespace diorama::wow::build
