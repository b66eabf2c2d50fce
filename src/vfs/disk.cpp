#include "vfs/disk.hpp"

#include "core/diagnostics.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace diorama::vfs {
namespace {

std::string last_cause() {
    return std::generic_category().message(errno);
}

Diagnostic unreadable(std::string_view name) {
    const char* code = errno == ENOENT ? "file-missing" : "file-unreadable";
    return core::error(code, {name}, "it cannot be read: " + last_cause());
}

} // namespace

Result<DiskFile> DiskFile::open(const std::filesystem::path& path, std::string name) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) {
        return unreadable(name);
    }
    if (!S_ISREG(status.st_mode)) {
        return core::error("file-unreadable", {name},
                           S_ISDIR(status.st_mode) ? "this is a folder, not a file"
                                                   : "this is not a regular file");
    }
    DiskFile file{::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK), std::move(name)};
    if (file.descriptor_ < 0) {
        return unreadable(file.name_);
    }
    file.size_ = static_cast<std::uint64_t>(status.st_size);
    return file;
}

Result<DiskFile> DiskFile::in_memory(core::ByteView bytes, std::string name) {
    DiskFile file{memfd_create("diorama", MFD_CLOEXEC), std::move(name)};
    file.size_ = bytes.size();
    while (file.descriptor_ >= 0 && !bytes.empty()) {
        const ssize_t written = write(file.descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) {
            break;
        }
        bytes = bytes.subspan(std::max<ssize_t>(written, 0));
    }
    if (file.descriptor_ < 0 || !bytes.empty()) {
        return core::machine_error("file-unreadable", file.name_,
                                   "it cannot be held in memory: " + last_cause());
    }
    return file;
}

DiskFile::DiskFile(DiskFile&& other) noexcept
    : descriptor_{std::exchange(other.descriptor_, -1)}, name_{std::move(other.name_)},
      size_{other.size_} {}

DiskFile::~DiskFile() {
    if (descriptor_ >= 0) {
        close(descriptor_);
    }
}

Result<core::Bytes> DiskFile::read(std::uint64_t offset, std::size_t count) const {
    core::Bytes bytes(std::min<std::uint64_t>(count, size_ - std::min(offset, size_)));
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t got = pread(descriptor_, &bytes[done], bytes.size() - done,
                                  static_cast<off_t>(offset + done));
        if (got > 0) {
            done += static_cast<std::size_t>(got);
        } else if (got == 0) {
            bytes.resize(done);
        } else if (errno != EINTR) {
            return unreadable(name_);
        }
    }
    return bytes;
}

std::string DiskFile::plain_path() const {
    return "/proc/self/fd/" + std::to_string(descriptor_);
}

} // namespace diorama::vfs
