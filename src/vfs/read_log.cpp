#include "vfs/read_log.hpp"

#include "core/paths.hpp"
#include "platform/disk.hpp"
#include "vfs/path.hpp"

namespace diorama::vfs {

void ReadLog::add(const std::filesystem::path& file) {
    if (const std::optional<platform::FileId> id = platform::identify(file)) {
        const std::scoped_lock lock{mutex_};
        paths_.insert(file);
        by_id_[*id] = file;
    }
}

void ReadLog::add_sought(const std::filesystem::path& file) {
    const std::scoped_lock lock{mutex_};
    sought_.insert(fold(core::text_of(file)));
}

bool ReadLog::was_sought(const std::filesystem::path& path) const {
    const std::filesystem::path real = platform::real_path_so_far(path);
    const std::scoped_lock lock{mutex_};
    return sought_.contains(fold(core::text_of(real)));
}

bool ReadLog::contains(const std::filesystem::path& path) const {
    const std::optional<platform::FileId> id = platform::identify(path);
    if (!id) {
        return false;
    }
    // An editor that saves a file gives it a new id, and a deleted file's id goes to another.
    const std::filesystem::path real = platform::real_path(path);
    const std::scoped_lock lock{mutex_};
    const auto known = by_id_.find(*id);
    return paths_.contains(real) ||
           (known != by_id_.end() && platform::identify(known->second) == id);
}

} // namespace diorama::vfs
