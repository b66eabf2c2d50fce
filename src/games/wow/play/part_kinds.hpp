// What the items of buildings and their doodads are made from.
#pragma once

#include "asset/part_kind.hpp"

namespace diorama::wow {

inline constexpr asset::PartKind walls_part{"walls", "Walls", "material",
                                            asset::PartKind::Index::walls, "Group"};
inline constexpr asset::PartKind batch_part{"batch", "Meshes", "submesh", {}, "Doodad"};
inline constexpr asset::PartKind liquid_part{"liquid", "Liquids", "group", {}, "Liquid"};
inline constexpr asset::PartKind sky_part{"sky", "Sky", "sky"};

} // namespace diorama::wow
