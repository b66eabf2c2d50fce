// id Tech 4, as the rest of the program sees it.
#pragma once

#include "asset/game.hpp"

namespace diorama::idtech {

asset::Game game();

} // namespace diorama::idtech
