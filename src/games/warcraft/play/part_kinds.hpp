// What the items of a Warcraft III model are made from.
#pragma once

#include "asset/part_kind.hpp"

#include <array>

namespace diorama::warcraft {

/// A model's draw list numbers them in this order.
inline constexpr auto part_kinds = std::to_array<asset::PartKind>({
    {"layer", "Geosets", "geoset", asset::PartKind::Index::mesh},
    asset::particles_part,
    asset::ribbon_part,
    {"images", "Image emitters", "model emitter"},
    {"popcorn", "PopcornFX emitters", "popcorn emitter"},
});

} // namespace diorama::warcraft
