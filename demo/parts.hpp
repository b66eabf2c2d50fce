// Everything in the demo that is computed rather than written out.
#pragma once

#include "core/bytes.hpp"
#include "demo/mesh.hpp"
#include "diorama/image.hpp"

#include <map>

namespace diorama::demo {

/// By the names that the files in demo/text give them.
template <class T>
using Named = std::map<std::string, T, std::less<>>;

Named<Mesh> portal_shapes();
/// Of the mine, its blast and the walker.
Named<Mesh> small_shapes();

/// As OBJ text.
std::string keep_mesh();

Named<Image> surface_textures();
Named<Image> effect_textures();

/// As WAV files.
Named<core::Bytes> sounds();

/// The MDL keys of the walker's round over `height_map`.
Named<std::string> walk_keys();

/// For the default width and relief of a height map.
Image height_map();

} // namespace diorama::demo
