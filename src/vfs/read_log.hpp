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

    /// Whether the path leads to a file that was read, by whatever name or link.
    bool contains(const std::filesystem::path& path) const;

private:
    mutable std::mutex mutex_;
    std::set<std::filesystem::path> paths_;
    std::map<platform::FileId, std::filesystem::path> by_id_;
};

} // namespace diorama::vfs
