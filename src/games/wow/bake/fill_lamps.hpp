// Lamps for rooms that would be black.
#pragma once

#include "games/wow/bake/scene.hpp"

namespace diorama::wow::bake {

/// Hangs lamps in each room that has none and hardly glows, as bright and of such a colour as the
/// room's vertex colours are around them. Answers with the number of those rooms.
std::size_t add_fill_lamps(const Scene& scene, LightSources& sources);

} // namespace diorama::wow::bake
