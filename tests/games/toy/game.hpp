// A fifth game, which shows that a game is one folder and one line. A file of it is the word
// "TILES" and then a letter for each square of a row: r, g or b.
#pragma once

#include "asset/game.hpp"

namespace diorama::toy {

asset::Game game();

} // namespace diorama::toy
