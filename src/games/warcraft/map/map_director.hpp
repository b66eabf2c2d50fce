// Plays a map: its things, its light and fog, and its cameras.
#pragma once

#include "asset/director.hpp"
#include "games/warcraft/map/map.hpp"

namespace diorama::warcraft {

/// The stage and the request must outlive the director.
std::unique_ptr<asset::Director> direct_map(std::shared_ptr<const Map> map, Stage& stage,
                                            const Request& request);

/// The game's sun at noon.
Environment daylight();

} // namespace diorama::warcraft
