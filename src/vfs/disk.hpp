// The system calls behind reading.
#pragma once

#include "core/bytes.hpp"
#include "diorama/result.hpp"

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

    DiskFile(DiskFile&& other) noexcept;
    DiskFile& operator=(DiskFile&&) = delete;
    ~DiskFile();

    const std::string& name() const { return name_; }
    std::uint64_t size() const { return size_; }

    /// Up to `count` bytes from `offset`; fewer at the end of the file.
    Result<core::Bytes> read(std::uint64_t offset, std::size_t count) const;

    /// An absolute path of plain characters that opens this very file while this object lives.
    std::string plain_path() const;

private:
    DiskFile(int descriptor, std::string name) : descriptor_{descriptor}, name_{std::move(name)} {}

    int descriptor_;
    std::string name_;
    std::uint64_t size_ = 0;
};

} // namespace diorama::vfs
