// What the FileSystems of one run over many inputs have in common.
#pragma once

#include "vfs/archive_layer.hpp"
#include "vfs/disk_cache.hpp"

#include <tuple>

namespace diorama::vfs {

/// With it, each folder is listed once and each archive is opened once, however many inputs lie
/// there. It holds nothing that one input could show to another. Not safe to share between
/// threads that mount.
class SharedFiles {
public:
    const std::shared_ptr<DiskCache>& disk() const { return disk_; }

    /// As `vfs::open_if_archive`.
    Result<Archive> open_if_archive(const Location& location, const FileSystem& files);

    /// For the end of each input: closes the archives that it did not use.
    void close_idle_archives();

    /// What `make` gave when it was last called, if that was for this key. A key has one type.
    template <class T, class Make>
    std::shared_ptr<const T> last_made(const std::string& key, const Make& make) {
        if (made_.first != key) {
            made_ = {key, std::make_shared<const T>(make())};
        }
        return std::static_pointer_cast<const T>(made_.second);
    }

private:
    struct Open {
        Archive archive;
        std::shared_ptr<const Layer> outer; ///< Keeps the address in its key from being reused.
        bool used = true;
    };

    std::shared_ptr<DiskCache> disk_ = std::make_shared<DiskCache>();
    /// By the layer that it is packed in or else its real path, and by the name that it goes by.
    std::map<std::tuple<const Layer*, std::string, std::string>, Open> archives_;
    std::pair<std::string, std::shared_ptr<const void>> made_;
};

/// Through `shared`, unless that is null.
Result<Archive> open_if_archive(const Location& location, const FileSystem& files,
                                SharedFiles* shared);

} // namespace diorama::vfs
