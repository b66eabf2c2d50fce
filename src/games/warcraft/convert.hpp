// Writing a Warcraft III model, from another or from a neutral one.
#pragma once

#include "asset/document.hpp"
#include "games/warcraft/play/load_context.hpp"

namespace diorama::warcraft {

/// The records with the user's edits made.
Result<mdx::Model> edited(const LoadContext& context, const ModelEdits& edits);

/// The extension is ".mdx" or ".mdl". All that the result lacks is a warning.
Result<asset::Written> convert_model(const LoadContext& context, std::string_view extension,
                                     const ConvertOptions& options);

/// For `Format::from_model`.
Result<asset::Written> write_neutral_model(model::Model source, std::string_view name,
                                           const ConvertOptions& options,
                                           asset::Document& document);

} // namespace diorama::warcraft
