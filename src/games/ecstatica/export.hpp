// An actor and its actions as a exported for export.
#pragma once

#include "games/ecstatica/play/fant_asset.hpp"
#include "model/model.hpp"

namespace diorama::ecstatica {

Result<> export_actor(const FantAsset& asset, std::size_t actor, double fps,
                      model::Model& exported);

} // namespace diorama::ecstatica
