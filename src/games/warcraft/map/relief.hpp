// The shape of a terrain: its hills, its cliffs, and the ramps through them.
#pragma once

#include "games/warcraft/map/format/terrain.hpp"

namespace diorama::warcraft {

/// Tiles are named by their south-western corners.
class Relief {
public:
    /// The terrain must outlive it.
    explicit Relief(const w3x::Terrain& terrain);

    const w3x::Terrain& terrain() const { return terrain_; }

    /// By which the game chooses a ramp's model: 'A', 'B', 'H', 'L', 'R', 'S', or 0 for none.
    char letter(glm::ivec2 corner) const { return letters_[terrain_.index_of(corner)]; }
    bool is_ramp(glm::ivec2 tile) const;
    bool is_cliff(glm::ivec2 tile) const { return !is_ramp(tile) && is_stepped(tile); }
    /// Whether it is part of a cliff or of a ramp's slope.
    bool is_stepped(glm::ivec2 tile) const;
    /// The corner whose type of cliff and variation a tile takes. Null when none has one.
    const w3x::Corner* cliff_corner(glm::ivec2 tile) const;

    /// In the rest, `within` runs from 0 to 1 across the tile.
    float hill_height(glm::ivec2 tile, glm::vec2 within) const;
    glm::vec2 hill_slope(glm::ivec2 tile, glm::vec2 within) const;
    /// What its levels add to that, with cliffs of our own. They are rough, unless `is_dressed`.
    float step_height(glm::ivec2 tile, glm::vec2 within, bool is_dressed) const;

    /// Where things stand: a straight slope between the corners, across cliffs too.
    float standing_height(glm::vec2 place) const;

private:
    char letter_for(glm::ivec2 corner) const;
    /// A ramp climbs half a level in each tile.
    float level(glm::ivec2 corner) const;

    const w3x::Terrain& terrain_;
    std::vector<char> letters_;
};

} // namespace diorama::warcraft
