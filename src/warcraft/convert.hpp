// A model to MDX, MDL, or a scene for export.
#pragma once

#include "model/scene.hpp"
#include "stage/conversion.hpp"
#include "warcraft/play/building.hpp"

namespace diorama::warcraft {

/// Warns of each kind of thing that is lost.
Result<core::Bytes> convert_model(const Building& building, const stage::Conversion& conversion);
Result<> export_model(const Building& building, const stage::Conversion& conversion,
                      model::Scene& scene);

} // namespace diorama::warcraft
