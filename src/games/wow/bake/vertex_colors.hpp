// Writes a bake's light into the records that the game reads.
#pragma once

#include "games/wow/bake/transport.hpp"

namespace diorama::wow::bake {

/// The groups, with their light as vertex colours. A vertex takes the light of the texels around it
/// and not of its own point, which often lies in a corner or inside a wall.
std::vector<std::optional<wmo::Group>> colored_groups(const Job& job, const Atlas& atlas,
                                                      const Solution& solution);

/// What a vertex at this point of a wall would store. None when it is inside something.
std::optional<glm::vec3> level_at(const Job& job, const Atlas& atlas, const Solution& solution,
                                  std::size_t wall, glm::vec3 barycentrics);

/// The root, saying that those colours are final, and with a colour for each doodad.
wmo::Root colored_root(Job& job, const Transport& transport);

} // namespace diorama::wow::bake
