// Writing files so that each is either whole or untouched.
#pragma once

#include "core/bytes.hpp"
#include "diorama/result.hpp"

#include <filesystem>
#include <memory>

namespace diorama::output {

/// Writes under a temporary name and then renames, making any missing folders. A failure leaves
/// nothing behind, and an earlier file of that name as it was.
Result<> write_file(const std::filesystem::path& path, core::ByteView bytes);

/// A file on its way to a path. Destroyed before `commit`, it takes away all that it made.
class PendingFile {
public:
    static Result<std::unique_ptr<PendingFile>> create(const std::filesystem::path& path);

    explicit PendingFile(std::filesystem::path path) : path_{std::move(path)} {}
    ~PendingFile();
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    const std::filesystem::path& path() const { return path_; }
    /// An absolute path, where the file exists for others to fill.
    const std::filesystem::path& temporary() const { return temporary_; }

    /// Makes `bytes` the whole of the file, and commits it.
    Result<> commit(core::ByteView bytes);
    Result<> commit();

    /// The error for a failure to write this file.
    Diagnostic failure(std::string_view cause) const;

private:
    std::error_code make_temporary();

    std::filesystem::path path_;   ///< As the caller gave it.
    std::filesystem::path target_; ///< Absolute, and past any link.
    std::filesystem::path temporary_;
    std::vector<std::filesystem::path> made_folders_; ///< Innermost first.
};

} // namespace diorama::output
