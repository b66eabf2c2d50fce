// Notices when the files that something was made from have changed.
#pragma once

#include "vfs/file_system.hpp"

#include <map>
#include <mutex>

namespace diorama::vfs {

class Watch {
public:
    /// These two are safe from any thread. A path need not exist.
    void add(const std::filesystem::path& path);
    /// Adds each file that is read through `files`. It must outlive them.
    void follow(vfs::FileSystem& files);

    /// True once for each change, at the first look that finds the files at rest again.
    bool look();

private:
    std::mutex mutex_;
    std::map<std::filesystem::path, std::string> stamps_;
    bool stirred_ = false;
};

} // namespace diorama::vfs
