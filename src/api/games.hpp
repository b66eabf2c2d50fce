// The games in this build. The build writes their list, from the lines of src/games/CMakeLists.txt.
#pragma once

#include "asset/game.hpp"

namespace diorama::api {

/// With the formats that belong to no game, which come last.
const asset::Games& games();

} // namespace diorama::api
