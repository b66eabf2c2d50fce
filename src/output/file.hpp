// Writing files so that each is either whole or untouched.
#pragma once

#include "diorama/result.hpp"
#include "platform/file.hpp"

#include <memory>

namespace diorama::output {

/// Makes any missing folders. A failure leaves nothing behind, and an earlier file of that name as
/// it was.
Result<> write_file(const std::filesystem::path& path, core::ByteView bytes);

using FileSet = std::vector<std::pair<std::filesystem::path, core::Bytes>>;

/// The same for files that belong together. All are on the disk before the first takes its name,
/// so a full disk changes none. They take their names in order.
Result<> write_files(const FileSet& files);

/// The error for a file that cannot be written, with what to do about it.
Diagnostic write_error(const std::filesystem::path& path, std::error_code cause);

/// Takes away what a killed process, or any, left of its pending files in a folder.
void remove_leftovers(const std::filesystem::path& folder, std::optional<int> process);

/// A file on its way to a path. Destroyed before `commit`, it takes away all that it made. Where
/// the disk allows, it has no name until it is sealed, so that even a kill leaves nothing of it;
/// elsewhere it has a hidden one.
class PendingFile {
public:
    static Result<std::unique_ptr<PendingFile>> create(const std::filesystem::path& path);

    explicit PendingFile(std::filesystem::path path) : path_{std::move(path)} {}
    ~PendingFile();
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    const std::filesystem::path& path() const { return path_; }

    /// After a failure, `seal` and `commit` fail too.
    void append(core::ByteView bytes);
    /// Closes it under a hidden name. From then on it needs no more room on the disk.
    Result<> seal();
    /// Appends `last_bytes`, seals it and gives it its name.
    Result<> commit(core::ByteView last_bytes = {});

    /// The error for a failure to make this file's contents.
    Diagnostic failure(std::string_view cause) const;

private:
    std::error_code open();
    std::error_code take_hidden_name(bool exists);

    std::filesystem::path path_;   ///< As the caller gave it.
    std::filesystem::path target_; ///< Absolute, and past any link.
    std::filesystem::path hidden_; ///< Empty while it has no such name.
    platform::File file_;
    std::error_code cause_;                           ///< Of the first failure.
    std::vector<std::filesystem::path> made_folders_; ///< Innermost first.
};

} // namespace diorama::output
