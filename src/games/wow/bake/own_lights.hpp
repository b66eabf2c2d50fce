// Light sources for a building that came with no side file of them.
#pragma once

#include "games/wow/bake/scene.hpp"

namespace diorama::wow::bake {

/// Its lights, its unlit and emissive materials, and its ambient colour.
LightSources implied_sources(const Scene& scene, asset::Loader& loader);

/// Hangs lamps in each room that has none and hardly glows, as bright and of such a colour as the
/// room's vertex colours are around them. Answers with the number of those rooms.
std::size_t add_fill_lamps(const Scene& scene, LightSources& sources);

} // namespace diorama::wow::bake
