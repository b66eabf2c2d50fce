#include "output/file.hpp"

#include "core/diagnostics.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "platform/disk.hpp"
#include "platform/process.hpp"

#include <fmt/core.h>

#include <atomic>

namespace diorama::output {
namespace {

namespace fs = std::filesystem;

std::string hidden_prefix(std::optional<int> process) {
    return process ? fmt::format(".diorama-{}-", *process) : ".diorama-";
}

Diagnostic unwritable(const fs::path& path, std::string_view cause, std::string advice) {
    return core::machine_error("write-failed", core::text_of(path),
                               fmt::format("it cannot be written: {}", cause), std::move(advice));
}

template <class Test>
void remove_files(const fs::path& folder, const Test& is_leftover) {
    for (const auto& [name, type] : platform::list_folder(folder).entries) {
        if (is_leftover(name)) {
            platform::remove_file(folder / core::path_of(name));
        }
    }
}

} // namespace

Diagnostic write_error(const fs::path& path, std::error_code cause) {
    const bool full = platform::is_lack_of_room(cause);
    const bool forbidden = cause == std::errc::permission_denied ||
                           cause == std::errc::operation_not_permitted ||
                           cause == std::errc::read_only_file_system;
    return unwritable(path, cause.message(),
                      full ? "free some space, or write to another disk"
                      : cause == std::errc::device_or_resource_busy
                          ? "close the program that has it open"
                      : forbidden ? "choose a folder that you may write to, and no read-only file"
                                  : "choose another name or folder");
}

void remove_leftovers(const fs::path& folder, std::optional<int> process) {
    remove_files(folder, [&](const std::string& name) {
        return name.starts_with(hidden_prefix(process)) && name.ends_with(".tmp");
    });
}

void remove_leftovers(const fs::path& folder, std::string_view set) {
    remove_files(folder, [&](const std::string& name) {
        return name.starts_with(hidden_prefix(std::nullopt)) &&
               name.ends_with(fmt::format("-{}.tmp", set));
    });
}

Result<std::unique_ptr<PendingFile>> PendingFile::create(const Target& target, std::string set) {
    const fs::path& path = target.path;
    DIORAMA_TRY(target.gate.admit(path));
    auto file = std::make_unique<PendingFile>(target, std::move(set));
    const platform::FileStatus status = platform::status_of(path);
    const bool exists = !status.failure;
    if (!path.has_filename() || (exists && status.type != fs::file_type::regular)) {
        return unwritable(path, "the name is that of a folder or a device", "name a file");
    }
    file->target_ = exists ? platform::real_path(path) : platform::absolute(path);
    if (const std::error_code cause = file->open()) {
        return write_error(path, cause);
    }
    file->file_.take_mode_of(file->target_);
    return file;
}

std::error_code PendingFile::open() {
    constexpr int attempts = 3; // Another writer that fails may take a new folder away again.
    const fs::path folder = target_.parent_path();
    std::error_code cause;
    for (fs::path up = folder;
         up.has_relative_path() && platform::own_type_of(up) == fs::file_type::not_found;
         up = up.parent_path()) {
        made_folders_.push_back(up);
    }
    for (int attempt = 0; attempt < attempts; ++attempt) {
        cause = platform::make_folders(folder);
        if (!cause && file_.create_nameless(folder)) {
            cause = take_hidden_name(false);
        }
        if (!cause) {
            break;
        }
    }
    return cause;
}

std::error_code PendingFile::take_hidden_name(bool exists) {
    static std::atomic<unsigned> serial;
    while (true) {
        fs::path name = target_.parent_path() /
                        core::path_of(fmt::format(
                            "{}{}-{}.tmp", hidden_prefix(platform::process_id()), serial++, set_));
        // A folder that seems empty may have been taken away by the writer that made it.
        std::ignore = platform::make_folders(target_.parent_path());
        const std::error_code cause = exists ? file_.give_name(name) : file_.create(name);
        if (!cause) {
            hidden_ = std::move(name);
        }
        if (cause != std::errc::file_exists) {
            return cause;
        }
    }
}

PendingFile::~PendingFile() {
    file_.abandon();
    if (!hidden_.empty()) {
        platform::remove_file(hidden_);
    }
    for (const fs::path& folder : made_folders_) {
        platform::remove_empty_folder(folder);
    }
}

void PendingFile::append(core::ByteView bytes) {
    cause_ = cause_ ? cause_ : file_.write(bytes);
}

Result<> PendingFile::seal() {
    DIORAMA_TRY(gate_.admit(path_));
    cause_ = cause_ || !flushes_ ? cause_ : file_.flush();
    cause_ = cause_ || !hidden_.empty() ? cause_ : take_hidden_name(true);
    cause_ = cause_ ? cause_ : file_.close();
    return cause_ ? write_error(path_, cause_) : Result<>{};
}

Result<> PendingFile::commit(core::ByteView last_bytes) {
    append(last_bytes);
    DIORAMA_TRY(seal());
    if (cause_ = platform::rename(hidden_, target_); cause_) {
        return write_error(path_, cause_);
    }
    hidden_.clear();
    made_folders_.clear();
    return {};
}

Diagnostic PendingFile::failure(std::string_view cause) const {
    return unwritable(path_, cause, {});
}

Result<> write_file(const Target& target, core::ByteView bytes) {
    const auto file = PendingFile::create(target);
    DIORAMA_TRY(file);
    return (*file)->commit(bytes);
}

} // namespace diorama::output
