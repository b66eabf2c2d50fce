// Writing files so that each is either whole or untouched.
#pragma once

#include "output/gate.hpp"
#include "platform/file.hpp"

#include <memory>

namespace diorama::output {

/// Makes any missing folders. A failure leaves nothing behind, and an earlier file of that name as
/// it was. The new file has the earlier one's permissions.
Result<> write_file(const Target& target, core::ByteView bytes);

/// The error for a file that cannot be written, with what to do about it.
Diagnostic write_error(const std::filesystem::path& path, std::error_code cause);

/// Takes away what a killed process, or any, left of its pending files in a folder.
void remove_leftovers(const std::filesystem::path& folder, std::optional<int> process);

/// The same for the pending files of one set, whichever process left them.
void remove_leftovers(const std::filesystem::path& folder, std::string_view set);

/// A file on its way to a path. Destroyed before `commit`, it takes away all that it made. Where
/// the disk allows, it has no name until it is sealed, so that even a kill leaves nothing of it;
/// elsewhere it has a hidden one.
class PendingFile {
public:
    /// The target's gate is asked now, and again when the file is sealed. `set` goes into the
    /// hidden name.
    static Result<std::unique_ptr<PendingFile>> create(const Target& target, std::string set = {});

    PendingFile(const Target& target, std::string set)
        : path_{target.path}, gate_{target.gate}, set_{std::move(set)} {}
    ~PendingFile();
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    const std::filesystem::path& path() const { return path_; }
    /// Where it will lie, past any link.
    std::filesystem::path folder() const { return target_.parent_path(); }

    /// For one of many files that are quick to make again: it is not flushed.
    void skip_flush() { flushes_ = false; }

    /// After a failure, `seal` and `commit` fail too.
    void append(core::ByteView bytes);
    /// Flushes and closes it under a hidden name. From then on it needs no more room on the disk.
    Result<> seal();
    /// Appends `last_bytes`, seals it and gives it its name.
    Result<> commit(core::ByteView last_bytes = {});

    /// The error for a failure to make this file's contents.
    Diagnostic failure(std::string_view cause) const;

private:
    std::error_code open();
    std::error_code take_hidden_name(bool exists);

    std::filesystem::path path_; ///< As the caller gave it.
    Gate gate_;
    std::string set_;
    std::filesystem::path target_; ///< Absolute, and past any link.
    std::filesystem::path hidden_; ///< Empty while it has no such name.
    platform::File file_;
    bool flushes_ = true;
    std::error_code cause_;                           ///< Of the first failure.
    std::vector<std::filesystem::path> made_folders_; ///< Innermost first.
};

} // namespace diorama::output
