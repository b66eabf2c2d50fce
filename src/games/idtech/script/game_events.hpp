// Every script event of Doom 3 and The Dark Mod, whether or not it has a meaning here.
#pragma once

#include "games/idtech/script/program.hpp"

namespace diorama::idtech::script {

/// Adds those that the program lacks, as events that do nothing.
void add_game_events(Program& program);

} // namespace diorama::idtech::script
