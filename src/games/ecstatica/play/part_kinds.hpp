// What the items of an Ecstatica actor are made from.
#pragma once

#include "asset/part_kind.hpp"

namespace diorama::ecstatica {

inline constexpr asset::PartKind ellipsoid_part{"ellipsoid", "Ellipsoids", "part",
                                                asset::PartKind::Index::node};
inline constexpr asset::PartKind box_part{"box", "Boxes", "part", asset::PartKind::Index::node};
inline constexpr asset::PartKind triangle_part{"triangle", "Triangles", "triangle"};
inline constexpr asset::PartKind smoke_part{"smoke", "Smoke", "smoke"};
inline constexpr asset::PartKind beam_part{"beam", "Beams", "beam"};
inline constexpr asset::PartKind shadow_part{"shadow", "Shadows", "shadow"};
inline constexpr asset::PartKind actor_part{"actor", "Actors", "actor"};

} // namespace diorama::ecstatica
