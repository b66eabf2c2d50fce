#include "output/file.hpp"

#include "core/diagnostics.hpp"
#include "output/posix.hpp"

#include <fmt/core.h>

namespace diorama::output {

namespace fs = std::filesystem;

Result<std::unique_ptr<PendingFile>> PendingFile::create(const fs::path& path) {
    auto file = std::make_unique<PendingFile>(path);
    std::error_code cause;
    const fs::file_status status = fs::status(path, cause);
    const bool exists = fs::exists(status);
    if (!path.has_filename() || (exists && !fs::is_regular_file(status))) {
        return file->failure("the name is that of a folder or a device");
    }
    file->target_ = exists ? fs::canonical(path, cause) : fs::absolute(path, cause);
    cause = cause ? cause : file->make_temporary();
    if (cause) {
        return file->failure(cause.message());
    }
    return file;
}

std::error_code PendingFile::make_temporary() {
    constexpr int attempts = 3; // Another writer that fails may take a new folder away again.
    const fs::path folder = target_.parent_path();
    std::error_code cause;
    for (fs::path up = folder; up.has_relative_path() && !fs::exists(fs::symlink_status(up, cause));
         up = up.parent_path()) {
        made_folders_.push_back(up);
    }
    for (int attempt = 0; attempt < attempts && temporary_.empty(); ++attempt) {
        fs::create_directories(folder, cause);
        cause = cause ? cause : create_unique_file(folder, temporary_);
    }
    return cause;
}

PendingFile::~PendingFile() {
    std::error_code ignored;
    if (!temporary_.empty()) {
        fs::remove(temporary_, ignored);
    }
    for (const fs::path& folder : made_folders_) {
        remove_empty_folder(folder);
    }
}

Result<> PendingFile::commit(core::ByteView bytes) {
    if (const std::error_code cause = overwrite(temporary_, bytes)) {
        return failure(cause.message());
    }
    return commit();
}

Result<> PendingFile::commit() {
    std::error_code cause;
    fs::rename(temporary_, target_, cause);
    if (cause) {
        return failure(cause.message());
    }
    temporary_.clear();
    made_folders_.clear();
    return {};
}

Diagnostic PendingFile::failure(std::string_view cause) const {
    return core::machine_error("write-failed", path_.native(),
                               fmt::format("it cannot be written: {}", cause));
}

Result<> write_file(const fs::path& path, core::ByteView bytes) {
    const auto file = PendingFile::create(path);
    return file ? (*file)->commit(bytes) : file.error();
}

} // namespace diorama::output
