// All that an output was made from, as the journal holds it, and whether that has changed since.
#pragma once

#include "cli/batch/jobs.hpp"
#include "core/json.hpp"
#include "vfs/disk_cache.hpp"

namespace diorama::batch {

class Sources {
public:
    /// `mounting` is what was asked of the disk when the data layers were mounted.
    Sources(const Request& request, const BatchOptions& options, vfs::DiskCache& disk,
            const vfs::Questions& mounting);

    /// For a job that asked these questions.
    Json describe(const Job& job, const vfs::Questions& asked) const;

    /// Whether the job was done with this run's options and data layers.
    bool has_same_settings(const Json& sources, const Job& job) const;
    /// Whether the disk still gives the same answers.
    bool has_same_files(const Json& sources) const;

    /// The files that the job read in a folder, by what follows `folder` in their real paths.
    static std::vector<std::string> files_read(const Json& sources, const std::string& folder);

private:
    std::string answers_to(const vfs::Questions& questions) const;
    std::string settings_of(const Job& job) const;

    vfs::DiskCache& disk_;
    std::string settings_;
};

/// A path may hold any bytes, and JSON only UTF-8. So each byte is stored as the character that has
/// its number.
std::string bytes_as_json_text(std::string_view bytes);
std::string bytes_of_json_text(std::string_view text);

} // namespace diorama::batch
