// A Warcraft III model as a neutral one, from which `import_model` can make it again.
#pragma once

#include "diorama/convert.hpp"
#include "games/warcraft/play/load_context.hpp"
#include "model/model.hpp"

namespace diorama::warcraft {

Result<> export_model(const LoadContext& context, const ConvertOptions& options,
                      model::Model& exported);

} // namespace diorama::warcraft
