// Brushes and patches as triangles.
#pragma once

#include "games/idtech/format/map.hpp"
#include "model/model.hpp"

#include <functional>

namespace diorama::idtech {

/// Takes a face or a patch, relative to its entity's origin. Answers whether it wants more.
using SurfaceSink = std::function<bool(const std::string& material, model::Surface surface)>;

/// The size of the image in whose texels a Valve 220 side of this material is measured.
using ImageSize = std::function<glm::vec2(const std::string& material)>;

/// Without `image_size`, the UVs of such sides stay in texels.
void triangulate(const MapEntity& entity, const SurfaceSink& sink,
                 const ImageSize& image_size = {});

} // namespace diorama::idtech
