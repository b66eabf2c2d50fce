// The files that a map itself names, and what it uses them for.
#pragma once

#include "asset/document.hpp"
#include "games/warcraft/map/map.hpp"

namespace diorama::warcraft {

/// Its script as a companion, and the files of its object data, its script, its loading screen and
/// its ground, each at its very path.
void list_references(const Map& map, asset::Loader& loader, asset::Dependencies& dependencies);

asset::MapUses uses_of(const Map& map, asset::Loader& loader);

} // namespace diorama::warcraft
