// Brushes and patches as triangles.
#pragma once

#include "games/idtech/format/map.hpp"
#include "model/model.hpp"

#include <functional>

namespace diorama::idtech {

/// Takes a face or a patch, relative to its entity's origin. Answers whether it wants more.
using SurfaceSink = std::function<bool(const std::string& material, model::Surface surface)>;

void triangulate(const MapEntity& entity, const SurfaceSink& sink);

} // namespace diorama::idtech
