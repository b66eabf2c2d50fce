// A folder on disk as a layer.
#pragma once

#include "vfs/disk_cache.hpp"
#include "vfs/file_system.hpp"
#include "vfs/layer.hpp"

namespace diorama::vfs {

/// Lists each folder once, when a path first leads through it, and never scans the tree. Symbolic
/// links are followed only as far as they stay under the root.
class FolderLayer final : public Layer {
public:
    /// Without a cache, it has one of its own.
    explicit FolderLayer(const std::filesystem::path& root, std::shared_ptr<DiskCache> disk = {},
                         const Fence& fence = {});

    /// A file that the user named, in a new layer of its own folder. It alone may be a link to
    /// anywhere, and it is called what the user called it.
    static Location around(const std::filesystem::path& file, const FileSystem& files,
                           const Fence& fence = {});

    std::optional<std::string> find(std::string_view path) const override;
    std::vector<std::string> files_in(std::string_view folder) const override;
    std::vector<std::string> files_ending(std::string_view folder,
                                          std::string_view extension) const override;
    Result<core::Bytes> read(const std::string& path, const Limits& limits) const override;
    Result<SourceFile> open(const std::string& path, const Limits& limits) const override;
    std::string name_of(const std::string& path) const override;
    std::optional<std::filesystem::path> on_disk(const std::string& path) const override;

    const std::filesystem::path& real_root() const { return real_root_; }
    /// Whether it lies within a fence, so that the folders above it may be someone else's.
    bool is_fenced() const { return is_fenced_; }
    bool has_folder(std::string_view path) const;
    /// The path to a folder directly in the root, even if that is a link to anywhere.
    std::optional<std::filesystem::path> subfolder(std::string_view name) const;
    /// The folded names of the folders directly in `folder`, sorted; "" is the root.
    std::vector<std::string> folders_in(std::string_view folder) const;

private:
    struct Match {
        std::string spelling;
        std::filesystem::path real; ///< Free of links.
    };

    bool shows(const std::filesystem::path& real, const DiskCache::Entry& entry) const;
    void step(const Match& folder, std::string_view name, std::filesystem::file_type wanted,
              std::vector<Match>& matches) const;
    /// All that the path can mean, the closest spelling first.
    std::vector<Match> walk(std::string_view path, std::filesystem::file_type wanted) const;
    std::vector<std::string> files(std::string_view folder,
                                   const std::optional<std::string>& extension) const;

    std::shared_ptr<DiskCache> disk_;
    std::filesystem::path shown_root_;
    std::filesystem::path real_root_;
    bool is_fenced_;
    std::optional<Match> named_; ///< The file that the layer was made around.
    std::string named_as_;
    bool loose_files_only_ = false;
};

/// Whether `path` is `root` or lies under it, by their spelling. An empty root holds everything.
bool is_under(const std::filesystem::path& root, const std::filesystem::path& path);

} // namespace diorama::vfs
