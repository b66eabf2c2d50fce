// An actor and its actions as a scene for export.
#pragma once

#include "games/ecstatica/play/fant_asset.hpp"
#include "model/scene.hpp"

namespace diorama::ecstatica {

Result<> export_actor(const FantAsset& asset, std::size_t actor, double fps, model::Scene& scene);

} // namespace diorama::ecstatica
