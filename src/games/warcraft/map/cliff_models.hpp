// The game's models of cliffs and ramps, where it is mounted or the map imports them.
#pragma once

#include "games/warcraft/map/relief.hpp"
#include "games/warcraft/map/tileset.hpp"

namespace diorama::warcraft {

/// What takes the place of a tile's ground.
struct CliffPiece {
    /// In the model's own space. Null for a tile that something else covers.
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const Texture> texture;
    int level = 0; ///< That its foot is on.
};

/// By the index of each tile's first corner. A tile whose model is missing is not among them.
using CliffPieces = std::map<std::size_t, CliffPiece>;

CliffPieces load_cliffs(const Relief& relief, const Tileset& tileset, asset::Loader& loader);

} // namespace diorama::warcraft
