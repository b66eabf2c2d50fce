// What the editor has placed: war3map.doo and war3mapUnits.doo.
#pragma once

#include "core/bytes.hpp"
#include "core/diagnostics.hpp"
#include "core/math.hpp"

namespace diorama::warcraft::w3x {

struct Placement {
    static constexpr int neutral = 24; ///< And every player after it.

    std::string type;
    std::string skin; ///< The type whose art it has.
    int variation = 0;
    glm::vec3 position{0};
    float angle = 0; ///< In radians.
    glm::vec3 scale{1};
    bool is_dead = false; ///< Of a destructible.
    int player = neutral; ///< Of a unit.
    std::optional<int> color;
    bool is_item = false; ///< Only a script says so.
};

/// A cave or a broken wall, which takes the place of some tiles.
struct TerrainDoodad {
    std::string type;
    glm::ivec2 tile{0}; ///< Its south-western one.
};

struct Placements {
    std::vector<Placement> all;
    std::vector<TerrainDoodad> on_terrain;
};

enum class Placed { doodads, units };

/// No version tells whether the records have skins, so `expects_skins` is only tried first. A
/// damaged file gives the records before the damage, and a warning.
Placements read_placements(core::ByteView bytes, Placed kind, bool expects_skins,
                           std::string_view name, core::Warnings& warnings);

/// Of version 7, without skins.
core::Bytes write_doodads(std::span<const Placement> doodads);

} // namespace diorama::warcraft::w3x
