#include "vfs/shared_files.hpp"

#include "core/paths.hpp"

namespace diorama::vfs {

Result<Archive> SharedFiles::open_if_archive(const Location& location, const FileSystem& files) {
    const std::optional<std::filesystem::path> real = location.layer->on_disk(location.path);
    const std::shared_ptr<const Layer> outer = real ? nullptr : location.layer;
    const std::tuple key{outer.get(), real ? core::text_of(*real) : "", location.name()};
    if (const auto known = archives_.find(key); known != archives_.end()) {
        known->second.used = true;
        return known->second.archive;
    }
    Result<Archive> archive = vfs::open_if_archive(location, files);
    if (archive && *archive) {
        archives_.emplace(key, Open{*archive, outer});
    }
    return archive;
}

void SharedFiles::close_idle_archives() {
    std::erase_if(archives_, [](const auto& entry) { return !entry.second.used; });
    for (auto& [key, open] : archives_) {
        open.used = false;
    }
}

Result<Archive> open_if_archive(const Location& location, const FileSystem& files,
                                SharedFiles* shared) {
    return shared != nullptr ? shared->open_if_archive(location, files)
                             : open_if_archive(location, files);
}

} // namespace diorama::vfs
