// `render` for every asset in folders and archives, with a manifest and a gallery.
#pragma once

#include "diorama/request.hpp"
#include "inspect/skipped.hpp"

namespace diorama::batch {

struct BatchOptions {
    std::vector<std::string> paths;
    std::string list; ///< A file of further paths, one a line.
    std::string format = "png";
    bool each_sequence = false;
    bool isolate = true;
    double timeout_s = 120; ///< For one output.
    std::size_t memory_mb = 4096;
    std::size_t shard = 0; ///< It takes the jobs whose number leaves this remainder.
    std::size_t shards = 1;
};

/// Of this shard's assets.
struct Batched {
    std::size_t rendered = 0;
    std::size_t kept = 0; ///< Done by an earlier run.
    std::size_t failed = 0;
    std::vector<inspect::SkippedFile> skipped; ///< In all the inputs, whichever the shard.
};

/// The observer hears why each failure failed, what was skipped, and whether files were missing;
/// other warnings are in the manifest alone. It forks, so the program must not have started any
/// thread.
Result<Batched> run(const Request& request, const BatchOptions& options,
                    const std::filesystem::path& folder, const Observer& observer);

} // namespace diorama::batch
