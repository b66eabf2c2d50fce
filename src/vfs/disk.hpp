// Reading files on disk, with errors that name them.
#pragma once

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
    std::uint64_t size() const { return size_; }

    /// Up to `count` bytes from `offset`; fewer at the end of the file.
    Result<core::Bytes> read(std::uint64_t offset, std::size_t count) const;

    /// An absolute path of plain characters that opens this very file while this object lives.
    std::string plain_path() const { return file_.plain_path(); }

private:
    DiskFile(platform::File file, std::string name)
        : file_{std::move(file)}, name_{std::move(name)}, size_{file_.size()} {}

    platform::File file_;
    std::string name_;
    std::uint64_t size_;
};

} // namespace diorama::vfs
