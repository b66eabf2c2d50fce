// Ecstatica, as the rest of the program sees it.
#pragma once

#include "asset/game.hpp"

namespace diorama::ecstatica {

asset::Game game();

} // namespace diorama::ecstatica
