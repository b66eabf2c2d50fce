// World of Warcraft, as the rest of the program sees it.
#pragma once

#include "asset/game.hpp"

namespace diorama::wow {

asset::Game game();

} // namespace diorama::wow
