// `check` for a file that a caller has parsed for another job.
#pragma once

#include "asset/document.hpp"
#include "diorama/check.hpp"

namespace diorama::inspect {

/// `description` is the document's own, and `warnings` are those that were taken from its loader
/// since it was opened. `data` has the data layers alone.
Result<Checked> check_document(asset::Document& document, const Description& description,
                               std::vector<Diagnostic> warnings, const vfs::FileSystem& data);

} // namespace diorama::inspect
