// A batch's output folder: which files in it are the batch's own, and which of those are current.
#pragma once

#include "cli/batch/gallery.hpp"
#include "cli/batch/journal.hpp"
#include "cli/batch/report.hpp"
#include "cli/batch/sources.hpp"

#include <map>

namespace diorama::batch {

/// A file is the batch's own when the journal has its path with the digest of its bytes. Nothing
/// else is replaced or deleted, and neither is a file that some asset is made from.
class OutputFolder {
public:
    enum class State {
        waiting,
        done,     ///< Its outputs are there, and nothing that they came from has changed.
        left_out, ///< An extra job whose output would replace that of another input.
    };

    /// All of them must outlive it.
    OutputFolder(std::filesystem::path folder, const BatchOptions& options, const Jobs& jobs,
                 const Sources& sources);

    /// Fails when the folder has a gallery or a manifest of somebody else's, or when an output
    /// would replace that of another input.
    Result<> open(const Observer& observer);

    State state_of(std::size_t job) const { return states_[job]; }

    /// A worker writes a job's outputs under this, by their paths.
    std::filesystem::path staging_folder(std::size_t job) const;
    /// Journals the entry and moves its outputs into their places. When one has no place, the entry
    /// becomes a failure. An error is one that would stop every other job too.
    Result<> accept(std::size_t job, Json& entry);

    /// Deletes the outputs that are out of date, and writes the manifest and the gallery with the
    /// work of every shard that has begun. `visit` hears of each entry of this shard.
    Result<> publish(const GalleryOptions& options, const Observer& observer,
                     const std::function<void(std::size_t job, const Json& entry)>& visit);

private:
    /// What is asked of every entry, so that it need not be read again for that.
    struct Latest {
        std::int64_t turn = 0;
        Journal::Line line;
        std::string origin;
        std::vector<std::string> outputs;
        std::vector<std::string> inputs; ///< Those that lie in the folder.
    };
    using NameAndSeries = std::pair<std::string, std::string>;

    std::filesystem::path origin_in(const Latest& entry) const;
    Result<> check_name(const Job& job) const;
    void read_journal();
    std::optional<Json> latest_entry(const Job& job) const;
    bool is_current(const Json& entry, const Job& job) const;
    bool is_wanted(const NameAndSeries& key, const Latest& entry) const;
    bool is_own(const std::string& output) const;
    bool is_behind_link(const std::string& output) const;
    Result<> check_place(const std::string& output, const std::string& digest) const;
    Result<> check_stored_place(const StoredFile& file) const;
    bool is_stored(const StoredFile& file) const;
    Result<> move_into_place(std::size_t job, const std::string& output) const;
    void sweep();

    std::filesystem::path folder_;
    const BatchOptions& options_;
    const Jobs& jobs_;
    const Sources& sources_;
    Journal journal_;
    std::string series_;
    std::string real_prefix_;    ///< The folder's real path, and a slash.
    std::string listings_stamp_; ///< From before they were found to be the batch's own.
    std::map<std::string_view, const Job*> by_name_;
    std::vector<State> states_;

    std::map<NameAndSeries, Latest> latest_;
    std::map<std::string, std::set<std::string>> digests_; ///< All that each output ever had.
    std::set<std::string> inputs_;                         ///< Those that lie in the folder.
};

} // namespace diorama::batch
