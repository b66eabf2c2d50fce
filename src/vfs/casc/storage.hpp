// The indexes and data files of an installation: stored files by their keys, without names.
#pragma once

#include "vfs/casc/blte.hpp"
#include "vfs/casc/index.hpp"
#include "vfs/layer.hpp"

namespace diorama::vfs::casc {

/// Safe from any thread.
class Storage {
public:
    /// `folder` is the installation's Data. It opens the newest index of each bucket, and each data
    /// file when it is first needed.
    static Result<std::shared_ptr<const Storage>> open(std::shared_ptr<const Layer> folder);

    explicit Storage(std::shared_ptr<const Layer> folder) : folder_{std::move(folder)} {}

    const std::string& name() const { return folder_->name(); }

    /// None for a file that is not installed.
    Result<std::optional<Extent>> find(const EncodedKey& key) const;

    /// As `Blte::open`.
    Result<Blte> open_file(const EncodedKey& key, std::string name, std::uint64_t largest) const;
    /// `what` is what messages call it within the installation.
    Result<Table> open_table(const EncodedKey& key, std::string_view what) const;

    /// The indexes and data files that it may read, if they lie on disk.
    const std::vector<std::filesystem::path>& disk_files() const { return disk_files_; }

private:
    void note_file(const std::string& path);
    Result<SourceFile> data_file(std::uint32_t number) const;

    std::shared_ptr<const Layer> folder_;
    std::vector<std::filesystem::path> disk_files_;
    std::array<std::unique_ptr<const Index>, bucket_count> indexes_;
    std::map<std::uint32_t, std::string> data_paths_;
    mutable std::mutex mutex_;
    mutable std::map<std::uint32_t, SourceFile> data_files_;
};

} // namespace diorama::vfs::casc
