// The lines of the manifest.
#pragma once

#include "cli/batch/jobs.hpp"
#include "core/json.hpp"

namespace diorama::batch {

/// For an entry of the journal. `textures` has what `texture_item` gives for each that it uses.
Json manifest_line(const Job& job, const Json& entry, Json textures);

/// A texture that a model uses is a part of that model's line, and has none of its own.
Json texture_item(const Json& entry);

/// Whether a batch of any version could have written it.
bool is_manifest_line(const Json& line);

/// The line itself and each of its textures, as far as they are entries.
std::vector<Json> entries_in(const Json& line);

} // namespace diorama::batch
