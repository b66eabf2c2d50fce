// Packs the charts into pages. All of a group lies on one page, which it shares with the groups
// that are numbered next to it: so their batches still merge, and far rooms cost no memory.
#pragma once

#include "games/wow/bake/texels.hpp"

namespace diorama::wow::bake {

/// All but the fingerprints. `light` is by texel.
Lightmaps make_pages(const Job& job, const Atlas& atlas, const std::vector<Texel>& texels,
                     const std::vector<glm::vec3>& light);

} // namespace diorama::wow::bake
