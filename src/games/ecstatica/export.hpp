// An actor and its actions as a scene for export.
#pragma once

#include "asset/conversion.hpp"
#include "games/ecstatica/play/fant_asset.hpp"
#include "model/scene.hpp"

namespace diorama::ecstatica {

Result<> export_actor(const FantAsset& asset, const asset::Conversion& conversion,
                      model::Scene& scene);

} // namespace diorama::ecstatica
