// A document in another format, before it is written.
#pragma once

#include "asset/document.hpp"

namespace diorama::inspect {

/// The extension of `output` chooses the format. What is lost is a warning to the document's
/// loader.
Result<asset::Written> converted(asset::Document& document, const std::filesystem::path& output,
                                 const ConvertOptions& options);

} // namespace diorama::inspect
