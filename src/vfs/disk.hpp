// Reading files on disk, with errors that name them.
#pragma once

#include "diorama/limits.hpp"
#include "diorama/result.hpp"
#include "platform/file.hpp"

#include <filesystem>
#include <utility>

namespace diorama::vfs {

/// An open regular file. `name` is what its errors call it.
class DiskFile {
public:
    /// Refuses folders, pipes and devices, without waiting on them.
    static Result<DiskFile> open(const std::filesystem::path& path, std::string name);

    /// A nameless file that holds `bytes`, for a library that reads only files.
    static Result<DiskFile> in_memory(core::ByteView bytes, std::string name);

    const std::string& name() const { return name_; }
    /// Empty for one in memory.
    const std::filesystem::path& path() const { return path_; }
    std::uint64_t size() const { return size_; }

    /// Up to `count` bytes from `offset`; fewer at the end of the file.
    Result<core::Bytes> read(std::uint64_t offset, std::size_t count) const;

    /// An absolute path of plain characters that opens this very file while this object lives.
    std::string plain_path() const { return file_.plain_path(); }

private:
    DiskFile(platform::File file, std::string name, std::filesystem::path path = {})
        : file_{std::move(file)}, name_{std::move(name)}, path_{std::move(path)},
          size_{file_.size()} {}

    platform::File file_;
    std::string name_;
    std::filesystem::path path_;
    std::uint64_t size_;
};

/// All of a file that is no asset, such as a project or an earlier output.
Result<core::Bytes> read_whole(const std::filesystem::path& path, const Limits& limits = {});

} // namespace diorama::vfs
