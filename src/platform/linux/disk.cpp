#include "platform/disk.hpp"

#include "platform/linux/last_error.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

namespace diorama::platform {
namespace {

namespace fs = std::filesystem;

/// It costs no system call where the listing has told it.
fs::file_type type_of(const fs::directory_entry& entry) {
    std::error_code ignored;
    return entry.is_symlink(ignored)        ? fs::file_type::symlink
           : entry.is_directory(ignored)    ? fs::file_type::directory
           : entry.is_regular_file(ignored) ? fs::file_type::regular
                                            : fs::file_type::unknown;
}

} // namespace

FileStatus status_of(const fs::path& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) {
        const bool is_absent = errno == ENOENT || errno == ENOTDIR;
        return {.type = is_absent ? fs::file_type::not_found : fs::file_type::none,
                .failure = last_error()};
    }
    return {.type = S_ISREG(status.st_mode)   ? fs::file_type::regular
                    : S_ISDIR(status.st_mode) ? fs::file_type::directory
                                              : fs::file_type::unknown,
            .size = static_cast<std::uint64_t>(status.st_size),
            .written = std::chrono::seconds{status.st_mtim.tv_sec} +
                       std::chrono::microseconds{status.st_mtim.tv_nsec / 1000}};
}

fs::file_type own_type_of(const fs::path& path) {
    std::error_code ignored;
    return fs::symlink_status(path, ignored).type();
}

std::string change_stamp(const fs::path& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) {
        return {};
    }
    // The device's number is left out, since machines that share a disk disagree on it.
    return fmt::format("{} {} {}.{} {}.{}", status.st_ino, status.st_size, status.st_mtim.tv_sec,
                       status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

fs::path absolute(const fs::path& path) {
    std::error_code ignored;
    return fs::absolute(path, ignored);
}

fs::path real_path(const fs::path& path) {
    std::error_code ignored;
    return fs::canonical(path, ignored);
}

fs::path system_path(const fs::path& path) {
    return path;
}

fs::path temporary_folder() {
    std::error_code ignored;
    return fs::temp_directory_path(ignored);
}

FolderListing list_folder(const fs::path& folder) {
    FolderListing listing;
    for (fs::directory_iterator next{folder, listing.failure};
         !listing.failure && next != fs::directory_iterator{}; next.increment(listing.failure)) {
        listing.entries.push_back({next->path().filename(), type_of(*next)});
    }
    return listing;
}

std::error_code make_folders(const fs::path& folder) {
    std::error_code cause;
    fs::create_directories(folder, cause);
    return cause;
}

std::error_code rename(const fs::path& from, const fs::path& to) {
    return error_unless(std::rename(from.c_str(), to.c_str()) == 0);
}

bool remove_file(const fs::path& path) {
    return unlink(path.c_str()) == 0;
}

void remove_empty_folder(const fs::path& path) {
    rmdir(path.c_str());
}

bool is_lack_of_room(std::error_code cause) {
    return cause == std::errc::no_space_on_device || cause == std::errc::file_too_large ||
           cause.value() == EDQUOT;
}

} // namespace diorama::platform
