// A folder on disk as a layer.
#pragma once

#include "vfs/file_system.hpp"
#include "vfs/layer.hpp"

#include <mutex>

namespace diorama::vfs {

/// Lists each folder once, when a path first leads through it, and never scans the tree. Symbolic
/// links are followed only as far as they stay under the root.
class FolderLayer final : public Layer {
public:
    explicit FolderLayer(const std::filesystem::path& root);

    /// A file that the user named, in a new layer of its own folder. It alone may be a link to
    /// anywhere, and it is called what the user called it.
    static Location around(const std::filesystem::path& file);

    std::optional<std::string> find(std::string_view path) const override;
    std::vector<std::string> files_in(std::string_view folder) const override;
    Result<core::Bytes> read(const std::string& path, const Limits& limits) const override;
    std::string name_of(const std::string& path) const override;
    std::optional<std::filesystem::path> on_disk(const std::string& path) const override;

    /// The folded names of what lies directly in `folder`, sorted; "" is the root.
    std::vector<std::string> list(std::string_view folder) const;

private:
    struct Entry {
        std::string name;
        std::filesystem::file_type type;
    };
    /// By folded name. Names that differ only by case are in byte order.
    using Listing = std::map<std::string, std::vector<Entry>>;

    struct Match {
        std::string spelling;
        std::filesystem::path real; ///< Free of links.
    };

    const Listing& listing(const std::filesystem::path& real) const;
    void step(const Match& folder, std::string_view name, std::filesystem::file_type wanted,
              std::vector<Match>& matches) const;
    /// All that the path can mean, the closest spelling first.
    std::vector<Match> walk(std::string_view path, std::filesystem::file_type wanted) const;

    std::filesystem::path shown_root_;
    std::filesystem::path real_root_;
    std::optional<Match> named_; ///< The file that the layer was made around.
    std::string named_as_;

    mutable std::mutex mutex_;
    mutable std::map<std::string, Listing> listings_;
};

} // namespace diorama::vfs
