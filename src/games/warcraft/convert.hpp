// A model to MDX, MDL, or a exported for export.
#pragma once

#include "diorama/convert.hpp"
#include "games/warcraft/play/load_context.hpp"
#include "model/model.hpp"

namespace diorama::warcraft {

/// Warns of each kind of thing that is lost.
Result<core::Bytes> convert_model(const LoadContext& context, bool is_text,
                                  const ConvertOptions& options);
Result<> export_model(const LoadContext& context, const ConvertOptions& options,
                      model::Model& exported);

} // namespace diorama::warcraft
