// What a batch's runs and shards have done so far: a file of JSON lines for each shard, which is
// only ever added to.
#pragma once

#include "cli/batch/batch.hpp"
#include "core/json.hpp"
#include "platform/file.hpp"

namespace diorama::batch {

/// What an entry's `series` holds. One folder may have outputs of several, such as pictures and
/// clips of the same assets.
std::string series_of(std::string_view format, bool each_sequence);

class Journal {
public:
    /// Where an entry is.
    struct Line {
        std::size_t file = 0;
        std::streamoff offset = 0;
    };

    Journal(const std::filesystem::path& output_folder, const BatchOptions& options);

    /// Waits for any other run of this shard to end. Then it takes in what a journal of version 1
    /// says, or the manifest when there is no journal.
    Result<> open();

    /// Keeps the other shards from changing the output folder, until the result is destroyed.
    platform::File lock() const;

    /// Each sound entry of every shard that no earlier call has given, in no order. Of two, the one
    /// with the higher `turn` is newer, and within a turn the later one.
    void read(const std::function<void(const Json& entry, Line line)>& visit);
    /// None when the journal was deleted meanwhile.
    std::optional<Json> entry_at(Line line) const;

    /// The number of this run, from the first `read` on. It orders entries without a clock.
    std::int64_t turn() const { return turn_; }
    Result<> add(Json entry);

    /// A folder of this shard's own, for outputs that are not yet in their places.
    const std::filesystem::path& staging_folder() const { return staging_; }

private:
    struct ShardFile {
        std::filesystem::path path;
        std::streamoff read_to = 0;
    };

    Result<> append(const std::string& text) const;
    std::vector<std::filesystem::path> files(bool of_version_1) const;
    Result<> take_over(const std::vector<std::filesystem::path>& earlier) const;

    std::filesystem::path output_folder_;
    std::filesystem::path folder_;
    std::filesystem::path own_path_;
    std::filesystem::path staging_;
    platform::File own_;
    std::vector<ShardFile> files_;
    std::int64_t turn_ = 0;
};

} // namespace diorama::batch
