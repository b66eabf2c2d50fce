// A map's light, as an asset that adds lights to a view.
#pragma once

#include "diorama/entity.hpp"
#include "games/idtech/scenery/materials.hpp"

namespace diorama::idtech {

/// Its instance's transform shapes it, its parameters colour it, and a black tint switches it off.
/// Without `has_images` it has a soft shape of our own, which suits walls that are stood in for.
std::shared_ptr<const asset::Asset> light_asset(LightKind kind, const LightLook& look,
                                                Materials& materials, bool has_images);

} // namespace diorama::idtech
