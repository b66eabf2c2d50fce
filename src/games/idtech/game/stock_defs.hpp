// The few defs that every game has, so that a map spawns without its game.
#pragma once

#include "diorama/args.hpp"

namespace diorama::idtech {

/// The def of the one who stands at the player's start.
constexpr std::string_view player_def = "diorama:player";
/// For a `def_head` that names a model and no def.
constexpr std::string_view head_def = "diorama:head";

/// Takes a canonical name. Null when there is none.
const Args* stock_def(std::string_view name);

} // namespace diorama::idtech
