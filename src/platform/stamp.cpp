#include "platform/stamp.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

namespace diorama::platform {

std::string change_stamp(const std::filesystem::path& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) {
        return {};
    }
    // The device's number is left out, since machines that share a disk disagree on it.
    return fmt::format("{} {} {}.{} {}.{}", status.st_ino, status.st_size, status.st_mtim.tv_sec,
                       status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
}

} // namespace diorama::platform
