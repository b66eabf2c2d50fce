// The asset of a Model whose nodes carry more than still triangles: clips, skins, sockets, cameras
// and lights.
#pragma once

#include "asset/static_asset.hpp"

namespace diorama::asset {

/// `looks` has one for each of the model's materials, and its surfaces are as in a StaticShape.
/// What no clip moves is a static asset. All that is solid is so where it rests. The sequences,
/// sockets and cameras of `info` are filled in.
std::shared_ptr<const Asset> rigged_asset(ModelInfo info, model::Model model,
                                          std::vector<SurfaceMaterial> looks);

} // namespace diorama::asset
