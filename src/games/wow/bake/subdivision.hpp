// More vertices where the light changes faster than a wall's own can show.
#pragma once

#include "games/wow/bake/transport.hpp"

namespace diorama::wow::bake {

struct Subdivided {
    std::vector<std::optional<wmo::Group>> groups; ///< None where one is missing or broken.
    std::size_t added_triangles = 0;
};

/// Halves edges, first where vertex light is furthest from the truth over the most area. All
/// triangles on an edge are cut with it, so no crack opens, and no surface moves. It stops at the
/// budget of added triangles, or sooner when nothing would show.
Subdivided subdivide(const Job& job, const Atlas& atlas, const Solution& solution,
                     std::size_t budget);

} // namespace diorama::wow::bake
