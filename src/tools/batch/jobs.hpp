// What a batch has to do, and the stamps that tell whether it is done already.
#pragma once

#include "tools/batch/batch.hpp"

#include <map>

namespace diorama::tools {

struct Job {
    std::string input;
    std::string member;
    std::string root;
    std::string name; ///< Of its output, without the extension. No two differ only by case.
};

struct Jobs {
    std::vector<Job> all;
    /// How many loose textures, sounds and models have each hash of a stem.
    std::map<std::uint64_t, std::uint32_t> stems;
    std::uint64_t settings = 0;

    /// It changes with the settings, the job's input, the files that it read, and when a file
    /// turns up that has the stem of one that it missed.
    std::string stamp(const Job& job, std::span<const std::string> read,
                      std::span<const std::string> missed) const;
};

Result<Jobs> find_jobs(const Request& request, const BatchOptions& options, const Files& data,
                       const std::filesystem::path& folder);

/// Fit for the name of a file.
std::string safe_name(std::string_view name);

} // namespace diorama::tools
