// What is the same on every system.
#include "platform/disk.hpp"

#include "core/paths.hpp"
#include "platform/file.hpp"

namespace diorama::platform {

using std::filesystem::file_type;
using std::filesystem::path;

bool exists(const path& path) {
    return !status_of(path).failure;
}

bool is_file(const path& path) {
    return status_of(path).type == file_type::regular;
}

bool is_folder(const path& path) {
    return status_of(path).type == file_type::directory;
}

bool is_same_file(const path& one, const path& other) {
    const std::optional<FileId> id = identify(one);
    return id && id == identify(other);
}

path real_path_so_far(const path& path) {
    const auto whole = platform::absolute(path);
    for (auto start = whole; start.has_relative_path(); start = start.parent_path()) {
        if (const auto real = real_path(start); !real.empty()) {
            return start == whole ? real : core::normal(real / whole.lexically_relative(start));
        }
    }
    return core::normal(whole);
}

void remove_tree(const path& path) {
    if (own_type_of(path) != file_type::directory) {
        remove_file(path);
        return;
    }
    for (const FolderEntry& entry : list_folder(path).entries) {
        remove_tree(path / core::path_of(entry.name));
    }
    remove_empty_folder(path);
}

} // namespace diorama::platform
