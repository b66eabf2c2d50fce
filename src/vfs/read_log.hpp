// The files on disk that a run has read, so that it never writes over one.
#pragma once

#include "platform/file.hpp"

#include <map>
#include <mutex>
#include <set>

namespace diorama::vfs {

/// Safe from any thread.
class ReadLog {
public:
    void add(const std::filesystem::path& file);

    /// A real path at which a file, in any case, would have been read if it were there.
    void add_sought(const std::filesystem::path& file);
    bool was_sought(const std::filesystem::path& path) const;

    /// Whether the path leads to a file that was read, by whatever name or link.
    bool contains(const std::filesystem::path& path) const;

private:
    mutable std::mutex mutex_;
    std::set<std::filesystem::path> paths_;
    std::set<std::string> sought_; ///< Folded.
    std::map<platform::FileId, std::filesystem::path> by_id_;
};

} // namespace diorama::vfs
