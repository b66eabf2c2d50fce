// Compiles scripts as the games do, to find their faults.
#pragma once

#include "asset/loader.hpp"
#include "games/idtech/script/compiler.hpp"

namespace diorama::idtech {

/// Whether a name looks like one of the game's macros, script objects or script files.
bool may_be_the_games(std::string_view name);

/// The game's scripts with the map's own. None when either does not compile.
std::optional<script::Program> program_of(const vfs::File& map, asset::Loader& loader);

/// Warns of the error in a script, or in what it includes. One that another includes is compiled as
/// a part of that.
void check_script(const vfs::File& file, asset::Loader& loader);

} // namespace diorama::idtech
