#include "output/file.hpp"

#include "core/diagnostics.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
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
    std::error_code absent;
    for (const fs::path& file : std::vector<fs::path>{fs::directory_iterator{folder, absent}, {}}) {
        if (is_leftover(core::text_of(file.filename()))) {
            fs::remove(file, absent);
        }
    }
}

} // namespace

Diagnostic write_error(const fs::path& path, std::error_code cause) {
    const bool full = cause == std::errc::no_space_on_device || cause.value() == EDQUOT ||
                      cause == std::errc::file_too_large;
    const bool forbidden = cause == std::errc::permission_denied ||
                           cause == std::errc::operation_not_permitted ||
                           cause == std::errc::read_only_file_system;
    return unwritable(path, cause.message(),
                      full        ? "free some space, or write to another disk"
                      : forbidden ? "choose a folder that you may write to"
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
    std::error_code cause;
    const fs::file_status status = fs::status(path, cause);
    const bool exists = fs::exists(status);
    if (!path.has_filename() || (exists && !fs::is_regular_file(status))) {
        return unwritable(path, "the name is that of a folder or a device", "name a file");
    }
    file->target_ = exists ? fs::canonical(path, cause) : fs::absolute(path, cause);
    if (cause = cause ? cause : file->open(); cause) {
        return write_error(path, cause);
    }
    file->file_.take_mode_of(file->target_);
    return file;
}

std::error_code PendingFile::open() {
    constexpr int attempts = 3; // Another writer that fails may take a new folder away again.
    const fs::path folder = target_.parent_path();
    std::error_code cause;
    for (fs::path up = folder; up.has_relative_path() && !fs::exists(fs::symlink_status(up, cause));
         up = up.parent_path()) {
        made_folders_.push_back(up);
    }
    for (int attempt = 0; attempt < attempts; ++attempt) {
        fs::create_directories(folder, cause);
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
        std::error_code cause;
        fs::create_directories(target_.parent_path(), cause);
        cause = exists ? file_.give_name(name) : file_.create(name);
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
    if (std::error_code ignored; !hidden_.empty()) {
        fs::remove(hidden_, ignored);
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
    if (fs::rename(hidden_, target_, cause_); cause_) {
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
