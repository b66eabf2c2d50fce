// What belongs to no one game, in the form of a Game.
#pragma once

#include "asset/game.hpp"

namespace diorama::api {

/// Textures, archives and sounds.
asset::Game common();
/// Ordinary meshes. The build for the web leaves them out.
asset::Game meshes();

/// From a list with spaces between them, which must be static.
std::vector<vfs::Extension> extensions(vfs::FileKind kind, std::string_view list,
                                       vfs::Preference preference = vfs::Preference::never);

} // namespace diorama::api
