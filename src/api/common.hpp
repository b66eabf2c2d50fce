// What belongs to no one game, in the form of a Game: meshes, textures, archives and sounds.
#pragma once

#include "asset/game.hpp"

namespace diorama::api {

asset::Game common();

} // namespace diorama::api
