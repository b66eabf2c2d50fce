// `render` for every asset in folders and archives, with a manifest and a gallery.
#pragma once

#include "diorama/request.hpp"
#include "inspect/skipped.hpp"

namespace diorama::batch {

struct BatchOptions {
    std::vector<std::string> paths;
    std::vector<std::string> lists; ///< Files of further paths, one a line.
    std::string format = "png";
    bool each_sequence = false;
    bool isolate = true;
    bool textures = true; ///< Those in folders and archives get previews too.
    bool viewer = false;
    std::string viewer_files; ///< The folder of the web player. When empty, it is sought.
    double timeout_s = 120;   ///< For one output.
    std::size_t memory_mb = 4096;
    std::size_t shard = 0; ///< It takes the jobs whose number leaves this remainder.
    std::size_t shards = 1;
};

struct Tally {
    std::size_t rendered = 0;
    std::size_t kept = 0; ///< Done by an earlier run.
    std::size_t failed = 0;
};

/// Of this shard's jobs.
struct Batched {
    Tally assets;
    Tally textures;                   ///< Those that were found, and not named.
    std::vector<SkippedFile> skipped; ///< In all the inputs, whichever the shard.
    std::vector<std::string> lacking; ///< The names of the assets that lack files.
};

/// A worker is this program, started with this word before the batch's own arguments.
constexpr std::string_view worker_word = "--worker";

/// The observer hears why each failure failed, what was skipped, and whether files were missing;
/// other warnings are in the manifest alone. `arguments` are those of the command line that gave
/// the request and the options.
Result<Batched> run(const Request& request, const BatchOptions& options,
                    const std::filesystem::path& folder, std::vector<std::string> arguments,
                    const Observer& observer);

/// In a worker: does the jobs that `run` sends, until there are no more.
Result<> serve(const Request& request, const BatchOptions& options);

} // namespace diorama::batch
