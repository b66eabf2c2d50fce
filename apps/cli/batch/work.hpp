// One job of a batch, from its input to its line in the journal.
#pragma once

#include "cli/batch/sources.hpp"
#include "diorama/renderer.hpp"
#include "vfs/shared_files.hpp"

namespace diorama::batch {

/// Whether a diagnostic in an entry says that a file was not found.
bool is_missing_file(const Json& diagnostic);

/// What to do about a missing file when uploads are isolated.
constexpr std::string_view sharing_advice =
    "batch keeps each subfolder to itself: to share files, pass --no-isolate, or their folder as "
    "--data";

/// Each worker has one, with a renderer of its own.
class JobRunner {
public:
    /// All of them must outlive it. `data` was mounted through `shared`.
    JobRunner(const Request& request, const BatchOptions& options, const Sources& sources,
              const Files& data, vfs::SharedFiles& shared)
        : request_{request}, options_{options}, sources_{sources}, data_{data}, shared_{shared} {}

    /// Writes the job's outputs under `folder`. The entry's status is "ok", "failed", or "machine"
    /// when no other job would fare better.
    Json paint(const Job& job, const std::filesystem::path& folder,
               const std::function<void()>& progress);

private:
    const Request& request_;
    const BatchOptions& options_;
    const Sources& sources_;
    const Files& data_;
    vfs::SharedFiles& shared_;
    std::optional<Renderer> renderer_; ///< From the first job that draws.
};

} // namespace diorama::batch
