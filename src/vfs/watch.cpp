#include "vfs/watch.hpp"

#include "vfs/layer.hpp"

#include <utility>

namespace diorama::vfs {

Watch::Stamp Watch::stamp_of(const std::filesystem::path& path) {
    std::error_code absent;
    return {std::filesystem::file_size(path, absent),
            std::filesystem::last_write_time(path, absent)};
}

void Watch::add(const std::filesystem::path& path) {
    const std::scoped_lock lock{mutex_};
    if (!stamps_.contains(path)) {
        stamps_[path] = stamp_of(path);
    }
}

void Watch::follow(vfs::FileSystem& files) {
    files.watch([this](std::string_view, const std::optional<vfs::Location>& found) {
        if (const auto path = found ? found->layer->on_disk(found->path) : std::nullopt) {
            add(*path);
        }
    });
}

bool Watch::look() {
    const std::scoped_lock lock{mutex_};
    bool changed = false;
    for (auto& [path, stamp] : stamps_) {
        const Stamp now = stamp_of(path);
        changed = std::exchange(stamp, now) != now || changed;
    }
    return std::exchange(stirred_, changed) && !changed;
}

} // namespace diorama::vfs
