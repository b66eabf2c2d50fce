#include "platform/file.hpp"

#include "platform/disk.hpp"
#include "platform/linux/last_error.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

namespace diorama::platform {
namespace {

using std::filesystem::path;

int open_with(const path& name, int flags) {
    constexpr mode_t read_and_write = 0666;
    return open(name.c_str(), flags | O_CLOEXEC, read_and_write);
}

std::string link_to(int descriptor) {
    return "/proc/self/fd/" + std::to_string(descriptor);
}

} // namespace

std::optional<FileId> identify(const path& path) {
    struct stat status{};
    return stat(path.c_str(), &status) == 0 ? std::optional{FileId{status.st_dev, status.st_ino}}
                                            : std::nullopt;
}

std::error_code File::adopt(int descriptor) {
    const std::error_code cause = error_unless(descriptor >= 0);
    abandon();
    descriptor_ = descriptor;
    return cause;
}

std::error_code File::open_to_read(const path& path) {
    return adopt(open_with(path, O_RDONLY | O_NONBLOCK));
}

std::error_code File::open_to_append(const path& path) {
    return adopt(open_with(path, O_WRONLY | O_CREAT | O_APPEND));
}

std::error_code File::create(const path& path) {
    return adopt(open_with(path, O_WRONLY | O_CREAT | O_EXCL));
}

std::error_code File::create_nameless(const path& folder) {
    const std::error_code cause = adopt(open_with(folder, O_RDWR | O_TMPFILE));
    // Without /proc it could never be given a name.
    return cause ? cause : error_unless(access(link_to(descriptor_).c_str(), F_OK) == 0);
}

std::error_code File::create_in_memory() {
    return adopt(memfd_create("diorama", MFD_CLOEXEC));
}

std::error_code File::give_name(const path& path) const {
    return error_unless(linkat(AT_FDCWD, link_to(descriptor_).c_str(), AT_FDCWD, path.c_str(),
                               AT_SYMLINK_FOLLOW) == 0);
}

std::uint64_t File::size() const {
    struct stat status{};
    return fstat(descriptor_, &status) == 0 ? static_cast<std::uint64_t>(status.st_size) : 0;
}

std::error_code File::read(std::uint64_t offset, std::span<std::uint8_t>& bytes) const {
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t got = pread(descriptor_, &bytes[done], bytes.size() - done,
                                  static_cast<off_t>(offset + done));
        if (got > 0) {
            done += static_cast<std::size_t>(got);
        } else if (got == 0) {
            bytes = bytes.first(done);
        } else if (errno != EINTR) {
            return last_error();
        }
    }
    return {};
}

std::error_code File::write(core::ByteView bytes) const {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) {
            return last_error();
        }
        bytes = bytes.subspan(std::max<ssize_t>(written, 0));
    }
    return {};
}

void File::take_mode_of(const path& other) const {
    if (struct stat status{}; stat(other.c_str(), &status) == 0) {
        // Rights that were meant for one group must not pass to another.
        const bool same_group = fchown(descriptor_, status.st_uid, status.st_gid) == 0 ||
                                fchown(descriptor_, static_cast<uid_t>(-1), status.st_gid) == 0;
        const mode_t others_only = (status.st_mode & ~S_IRWXG) | (status.st_mode & S_IRWXO) << 3;
        fchmod(descriptor_,
               (same_group ? status.st_mode : others_only) & (S_IRWXU | S_IRWXG | S_IRWXO));
    }
}

std::error_code File::flush() const {
    // Some file systems have nothing to flush, and say so with an error.
    return error_unless(descriptor_ < 0 || fsync(descriptor_) == 0 || errno == EINVAL ||
                        errno == ENOTSUP);
}

void File::lock() const {
    flock(descriptor_, LOCK_EX);
}

std::error_code File::close() {
    return error_unless(descriptor_ < 0 || ::close(std::exchange(descriptor_, -1)) == 0);
}

void File::abandon() {
    if (descriptor_ >= 0) {
        ::close(std::exchange(descriptor_, -1));
    }
}

ScratchFile::~ScratchFile() = default;

std::error_code ScratchFile::create(const path& folder) {
    const bool on_disk =
        !file_.create_nameless(folder) || !file_.create_nameless(temporary_folder());
    const std::error_code cause = on_disk ? std::error_code{} : file_.create_in_memory();
    path_ = link_to(file_.descriptor_);
    return cause;
}

} // namespace diorama::platform
