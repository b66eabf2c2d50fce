// A map's terrain, war3map.w3e: a grid of corners, from the south-west.
#pragma once

#include "core/bytes.hpp"
#include "core/math.hpp"
#include "diorama/result.hpp"

namespace diorama::warcraft::w3x {

constexpr float tile_size = 128;
constexpr float level_height = 128;
constexpr int cells_in_tile = 4; ///< Along one side.

struct Corner {
    static constexpr std::uint8_t no_cliff = 15;
    static constexpr int level_at_zero = 2;

    float height = 0; ///< Above its level.
    float water = 0;  ///< The tileset's offset is still to be added.
    std::uint8_t ground = 0;
    std::uint8_t variation = 0;
    std::uint8_t level = level_at_zero;
    std::uint8_t cliff = no_cliff;
    std::uint8_t cliff_variation = 0;
    bool is_edge = false;     ///< In the margin around the playable area.
    bool is_boundary = false; ///< The author has painted it out of that area.
    bool is_ramp = false;
    bool has_blight = false;
    bool has_water = false;

    float z() const { return height + level_height * static_cast<float>(level - level_at_zero); }
};

/// The corners of a tile from its own: SW, SE, NW and NE.
constexpr std::array<glm::ivec2, 4> tile_corners{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};

struct Terrain {
    std::uint32_t version = 11;
    char tileset = 'L';
    std::vector<std::string> grounds; ///< The ids of its tiles.
    std::vector<std::string> cliffs;
    glm::ivec2 size{0}; ///< In corners, of which there are at least two each way.
    glm::vec2 origin{0};
    std::vector<Corner> corners;

    /// A place outside of the grid gives the nearest corner.
    std::size_t index_of(glm::ivec2 corner) const {
        const glm::ivec2 within = glm::clamp(corner, glm::ivec2{0}, size - 1);
        return static_cast<std::size_t>(within.y) * size.x + within.x;
    }
    const Corner& at(glm::ivec2 corner) const { return corners[index_of(corner)]; }
    glm::vec2 place_of(glm::vec2 corner) const { return origin + corner * tile_size; }
};

bool is_terrain(core::ByteView bytes);
Result<Terrain> read_terrain(core::ByteView bytes, std::string_view name);
/// Of version 11, so with 16 grounds at most.
core::Bytes write_terrain(const Terrain& terrain);

} // namespace diorama::warcraft::w3x
