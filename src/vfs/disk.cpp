#include "vfs/disk.hpp"

#include "core/diagnostics.hpp"
#include "core/limits.hpp"
#include "core/try.hpp"

#include <algorithm>

namespace diorama::vfs {
namespace {

namespace fs = std::filesystem;

Diagnostic unreadable(std::string_view name, std::error_code cause) {
    const bool missing = cause == std::errc::no_such_file_or_directory;
    return core::error(missing ? "file-missing" : "file-unreadable", {name},
                       "it cannot be read: " + cause.message());
}

} // namespace

Result<DiskFile> DiskFile::open(const fs::path& path, std::string name) {
    std::error_code cause;
    const fs::file_status status = fs::status(path, cause);
    if (!cause && !fs::is_regular_file(status)) {
        return core::error("file-unreadable", {name},
                           fs::is_directory(status) ? "this is a folder, not a file"
                                                    : "this is not a regular file");
    }
    platform::File file;
    if (cause = cause ? cause : file.open_to_read(path); cause) {
        return unreadable(name, cause);
    }
    return DiskFile{std::move(file), std::move(name), path};
}

Result<DiskFile> DiskFile::in_memory(core::ByteView bytes, std::string name) {
    platform::File file;
    if (const std::error_code cause = file.create_in_memory(bytes)) {
        return core::machine_error("file-unreadable", name,
                                   "it cannot be held in memory: " + cause.message());
    }
    return DiskFile{std::move(file), std::move(name)};
}

Result<core::Bytes> DiskFile::read(std::uint64_t offset, std::size_t count) const {
    core::Bytes bytes(std::min<std::uint64_t>(count, size_ - std::min(offset, size_)));
    if (const std::error_code cause = file_.read(offset, bytes)) {
        return unreadable(name_, cause);
    }
    return bytes;
}

Result<core::Bytes> read_whole(const fs::path& path, const Limits& limits) {
    const Result<DiskFile> file = DiskFile::open(path, path.string());
    if (file && file->size() > limits.file_bytes) {
        return core::over_limit(file->name(), limits, &Limits::file_bytes, file->size());
    }
    DIORAMA_TRY(file);
    return file->read(0, file->size());
}

} // namespace diorama::vfs
