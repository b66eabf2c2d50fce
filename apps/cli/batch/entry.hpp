// How a job ended: the fields that its lines in the manifest and in the journal share.
#pragma once

#include "cli/batch/jobs.hpp"
#include "core/json.hpp"

namespace diorama::batch {

/// With no outputs and no diagnostics yet.
Json entry_for(const Job& job, std::string_view status);

/// Leaves it without outputs or a report, and with `error` as its last diagnostic.
void mark_failed(Json& entry, std::string_view status, const Diagnostic& error);
/// Of an entry that has failed.
Diagnostic cause_of_failure(const Json& entry);

/// Whether it has the fields of a manifest of any version, and outputs that a batch could have
/// made. A kill may have cut a line short, and anyone may have edited it.
bool is_entry(const Json& entry);
/// Only the fields that `entry_for` gives.
Json shared_part(const Json& entry);

/// What an entry's `digests` holds for an output. None unless the path is a file, and no link.
std::optional<std::string> digest_of(const std::filesystem::path& file);

} // namespace diorama::batch
