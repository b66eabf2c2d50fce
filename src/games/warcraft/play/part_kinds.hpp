// What the items of a Warcraft III model are made from.
#pragma once

#include "asset/part_kind.hpp"

#include <array>

namespace diorama::warcraft {

inline constexpr asset::PartKind terrain_part{"terrain", "Terrain", "terrain"};
inline constexpr asset::PartKind water_part{"water", "Water", "water"};
inline constexpr asset::PartKind stand_in_part{"stand-in", "Stand-ins", "stand-in"};

/// A model's draw list numbers them in this order.
inline constexpr auto part_kinds = std::to_array<asset::PartKind>({
    {"layer", "Geosets", "geoset", asset::PartKind::Index::mesh},
    asset::particles_part,
    asset::ribbon_part,
    {"images", "Image emitters", "model emitter"},
    {"popcorn", "PopcornFX emitters", "popcorn emitter"},
    terrain_part,
    water_part,
    stand_in_part,
});

} // namespace diorama::warcraft
