// A model to MDX, MDL, or a scene for export.
#pragma once

#include "asset/conversion.hpp"
#include "games/warcraft/play/load_context.hpp"
#include "model/scene.hpp"

namespace diorama::warcraft {

/// Warns of each kind of thing that is lost.
Result<core::Bytes> convert_model(const LoadContext& context, const asset::Conversion& conversion);
Result<> export_model(const LoadContext& context, const asset::Conversion& conversion,
                      model::Scene& scene);

} // namespace diorama::warcraft
