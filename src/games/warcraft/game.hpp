// Warcraft III, as the rest of the program sees it.
#pragma once

#include "asset/game.hpp"

namespace diorama::warcraft {

asset::Game game();

} // namespace diorama::warcraft
