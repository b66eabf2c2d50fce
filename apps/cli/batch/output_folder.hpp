// A batch's output folder: which files in it are the batch's own, and which of those are current.
#pragma once

#include "cli/batch/journal.hpp"
#include "cli/batch/sources.hpp"

#include <map>

namespace diorama::batch {

/// A file is the batch's own when the journal has its path with the digest of its bytes. Nothing
/// else is replaced or deleted, and neither is a file that some asset is made from.
class OutputFolder {
public:
    /// All of them must outlive it.
    OutputFolder(std::filesystem::path folder, const BatchOptions& options, const Jobs& jobs,
                 const Sources& sources);

    /// Fails when the folder has a gallery or a manifest of somebody else's, or when an output
    /// would replace that of another input.
    Result<> open();

    /// Whether its outputs are there, and nothing that they came from has changed.
    bool is_done(std::size_t job) const { return done_[job]; }

    /// A worker writes a job's outputs under this, by their paths.
    std::filesystem::path staging_folder(std::size_t job) const;
    /// Journals the entry and moves its outputs into their places. When one has no place, the entry
    /// becomes a failure. An error is one that would stop every other job too.
    Result<> accept(std::size_t job, Json& entry);

    /// Deletes the outputs that are out of date, and writes the manifest and the gallery with the
    /// work of every shard that has begun. `visit` hears of each entry of this shard.
    Result<> publish(const std::function<void(std::size_t job, const Json& entry)>& visit);

private:
    struct Latest {
        std::int64_t turn = 0;
        Journal::Line line;
    };

    std::filesystem::path origin_in(const Json& entry) const;
    Result<> check_name(const Job& job) const;
    void read_journal();
    std::optional<Json> latest_entry(const Job& job) const;
    bool is_current(const Json& entry, const Job& job) const;
    bool is_wanted(const Json& entry) const;
    void note_outputs(const Json& entry);
    void note_inputs(const Json& entry);
    bool is_own(const std::string& output) const;
    bool is_behind_link(const std::string& output) const;
    Result<> check_place(const std::string& output, const std::string& digest) const;
    Result<> move_into_place(std::size_t job, const std::string& output) const;
    void sweep();

    std::filesystem::path folder_;
    const BatchOptions& options_;
    const Jobs& jobs_;
    const Sources& sources_;
    Journal journal_;
    std::string series_;
    std::string real_prefix_; ///< The folder's real path, and a slash.
    std::map<std::string_view, const Job*> by_name_;
    std::vector<bool> done_;

    std::map<std::pair<std::string, std::string>, Latest> latest_; ///< By name and series.
    std::map<std::string, std::set<std::string>> digests_; ///< All that each output ever had.
    std::set<std::string> inputs_;                         ///< Those that lie in the folder.
};

} // namespace diorama::batch
