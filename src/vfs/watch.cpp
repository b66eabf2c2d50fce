#include "vfs/watch.hpp"

#include "platform/disk.hpp"
#include "vfs/layer.hpp"

#include <utility>

namespace diorama::vfs {

void Watch::add(const std::filesystem::path& path) {
    const std::scoped_lock lock{mutex_};
    if (!stamps_.contains(path)) {
        stamps_[path] = platform::change_stamp(path);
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
        const std::string now = platform::change_stamp(path);
        changed = std::exchange(stamp, now) != now || changed;
    }
    return std::exchange(stirred_, changed) && !changed;
}

} // namespace diorama::vfs
