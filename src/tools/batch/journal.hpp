// What a batch's runs and shards have done so far: a file of JSON lines for each shard, which is
// only ever added to. The manifest and the gallery are made from it.
#pragma once

#include "platform/file.hpp"
#include "tools/batch/jobs.hpp"
#include "tools/json.hpp"

namespace diorama::tools {

class Journal {
public:
    /// The jobs must outlive it.
    Journal(const Jobs& jobs, std::filesystem::path folder)
        : jobs_{jobs}, folder_{std::move(folder)} {}

    /// Reads what is there, and makes ready to add to a shard's file.
    Result<> open(const BatchOptions& options);
    /// Whether its outputs are there, and nothing that they came from has changed.
    bool is_done(std::size_t job) const { return places_[job].done; }
    Result<> add(Json entry);

    /// Writes the manifest and the gallery, with the work of every shard that has begun.
    Result<> publish();

private:
    struct Place {
        std::size_t file = SIZE_MAX;
        std::streamoff offset = 0;
        bool done = false;
    };

    void read();
    bool holds(const Json& entry, const Job& job) const;
    Result<> append(const std::string& text) const;

    const Jobs& jobs_;
    std::filesystem::path folder_;
    std::filesystem::path own_path_;
    platform::File own_;
    std::vector<std::filesystem::path> files_;
    std::vector<Place> places_; ///< Of each job's last entry.
    std::int64_t turn_ = 0; ///< Counts the runs, so that entries can be ordered without a clock.
};

} // namespace diorama::tools
