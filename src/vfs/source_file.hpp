// A ByteSource with the name that its errors give. Archives are read through it.
#pragma once

#include "core/bytes.hpp"
#include "diorama/limits.hpp"
#include "diorama/source.hpp"

#include <filesystem>

namespace diorama::vfs {

/// Copies share their source.
class SourceFile {
public:
    SourceFile(std::shared_ptr<const ByteSource> source, std::string name,
               std::filesystem::path path = {})
        : source_{std::move(source)}, name_{std::move(name)}, path_{std::move(path)} {}

    /// A file on disk. It refuses folders, pipes and devices, without waiting on them.
    static Result<SourceFile> open(const std::filesystem::path& path, std::string name);

    const std::string& name() const { return name_; }
    /// Empty unless it is a file on disk.
    const std::filesystem::path& path() const { return path_; }
    std::uint64_t size() const { return source_->size(); }
    /// Up to `count` bytes from `offset`; fewer at the end of the file.
    Result<core::Bytes> read(std::uint64_t offset, std::size_t count) const;
    /// Refuses more than `limits.file_bytes`.
    Result<core::Bytes> read_all(const Limits& limits) const;

private:
    std::shared_ptr<const ByteSource> source_;
    std::string name_;
    std::filesystem::path path_;
};

/// All of a file on disk that is no asset, such as a project or an earlier output.
Result<core::Bytes> read_whole(const std::filesystem::path& path, const Limits& limits = {});

} // namespace diorama::vfs
