// Open files. This folder holds every call to the operating system, and its headers name none of
// the system's types.
#pragma once

#include "core/bytes.hpp"

#include <filesystem>
#include <optional>
#include <system_error>
#include <utility>

namespace diorama::platform {

/// Which file a name leads to. It is the same under all the names and links of one file.
struct FileId {
    std::uint64_t disk = 0;
    std::uint64_t number = 0;

    auto operator<=>(const FileId&) const = default;
};

/// None when there is no such file.
std::optional<FileId> identify(const std::filesystem::path& path);

class File {
public:
    File() = default;
    File(File&& other) noexcept : descriptor_{std::exchange(other.descriptor_, -1)} {}
    File& operator=(File&& other) noexcept {
        std::swap(descriptor_, other.descriptor_);
        return *this;
    }
    ~File() { abandon(); }

    /// It never waits, even on a pipe.
    std::error_code open_to_read(const std::filesystem::path& path);
    /// Makes the file when there is none.
    std::error_code open_to_append(const std::filesystem::path& path);
    /// Fails with `file_exists` when the name is taken.
    std::error_code create(const std::filesystem::path& path);
    /// A file on the folder's disk that vanishes with this process, however that ends, unless it
    /// is given a name. No other process can open it. Many file systems have no such thing.
    std::error_code create_nameless(const std::filesystem::path& folder);
    /// A nameless file that stays in memory if it can.
    std::error_code create_in_memory();

    /// For a file from `create_nameless`. Fails with `file_exists` when the name is taken.
    std::error_code give_name(const std::filesystem::path& path) const;

    std::uint64_t size() const;
    /// Fills `bytes` from `offset`, and shortens it where the file ends.
    std::error_code read(std::uint64_t offset, std::span<std::uint8_t>& bytes) const;
    std::error_code read(std::uint64_t offset, core::Bytes& bytes) const {
        std::span<std::uint8_t> filled{bytes};
        const std::error_code cause = read(offset, filled);
        bytes.resize(filled.size());
        return cause;
    }
    /// At its end.
    std::error_code write(core::ByteView bytes) const;

    /// Gives it the permissions of another file and, where that is allowed, its owner and group.
    void take_mode_of(const std::filesystem::path& other) const;
    /// Waits until what was written is on the disk; for a folder, its names.
    std::error_code flush() const;

    /// Waits until no other process has the file locked, and locks it until it is closed. On a disk
    /// that has no locks it does nothing.
    void lock() const;
    /// A network's disk may tell only now that it is full.
    std::error_code close();
    /// Closes it, for a caller to whom its contents no longer matter.
    void abandon();

private:
    friend class Channel;
    friend class ChildProgram;
    friend class ScratchFile;
    friend class WorkerProcess;

    std::error_code adopt(int descriptor);

    int descriptor_ = -1; ///< On Windows a handle, of which only 32 bits count.
};

/// A file that this process and a ChildProgram both work on, and that no one keeps.
class ScratchFile {
public:
    ScratchFile() = default;
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile();

    /// On Linux it has no name, and lies on the disk of `folder`, or else on that of the temporary
    /// folder, or else in memory. On Windows it lies in the temporary folder.
    std::error_code create(const std::filesystem::path& folder);

    const File& file() const { return file_; }
    /// By which a ChildProgram that shares this file opens it.
    const std::string& path_for_child() const { return path_; }

private:
    File file_;
    std::string path_;
};

} // namespace diorama::platform
