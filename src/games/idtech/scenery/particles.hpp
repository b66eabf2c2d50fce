// A particle declaration, as an asset. Its particles keep no state: each frame follows from the
// time.
#pragma once

#include "games/idtech/format/particle.hpp"
#include "games/idtech/scenery/materials.hpp"

namespace diorama::idtech {

/// All of its stages together have no more particles than `most`.
std::shared_ptr<const asset::Asset> particle_asset(std::string name,
                                                   std::vector<ParticleStage> stages,
                                                   Materials& materials, std::size_t most);

} // namespace diorama::idtech
