#include "vfs/source_file.hpp"

#include "core/diagnostics.hpp"
#include "core/limits.hpp"
#include "core/paths.hpp"
#include "core/sizes.hpp"
#include "core/try.hpp"
#include "platform/disk.hpp"
#include "platform/file.hpp"

#include <algorithm>

namespace diorama {
namespace {

namespace fs = std::filesystem;

Diagnostic unreadable(std::string_view name, std::error_code cause) {
    const bool missing = cause == std::errc::no_such_file_or_directory;
    return core::error(missing ? "file-missing" : "file-unreadable", {name},
                       "it cannot be read: " + cause.message());
}

class DiskSource final : public ByteSource {
public:
    explicit DiskSource(platform::File file) : file_{std::move(file)}, size_{file_.size()} {}

    std::uint64_t size() const override { return size_; }

    Result<> read_at(std::uint64_t offset, std::span<std::uint8_t> bytes) const override {
        const std::size_t wanted = bytes.size();
        if (const std::error_code cause = file_.read(offset, bytes)) {
            return unreadable({}, cause);
        }
        if (bytes.size() < wanted) {
            return core::error("file-unreadable", {}, "it became shorter while it was being read",
                               "try again when it is whole");
        }
        return {};
    }

private:
    platform::File file_;
    std::uint64_t size_;
};

#ifdef _WIN32
constexpr bool open_file_is_in_the_way = true;
#else
constexpr bool open_file_is_in_the_way = false;
#endif

/// Opens its file for each read, and so never keeps an editor from saving it.
class UnheldSource final : public ByteSource {
public:
    UnheldSource(const fs::path& path, const platform::FileStatus& status)
        : path_{platform::absolute(path)}, status_{status} {}

    std::uint64_t size() const override { return status_.size; }

    Result<> read_at(std::uint64_t offset, std::span<std::uint8_t> bytes) const override {
        platform::File file;
        if (const std::error_code cause = file.open_to_read(path_)) {
            return unreadable({}, cause);
        }
        const platform::FileStatus now = platform::status_of(path_);
        if (now.size != status_.size || now.written != status_.written) {
            return core::error("file-unreadable", {}, "it changed while it was being read",
                               "try again when it is whole");
        }
        return DiskSource{std::move(file)}.read_at(offset, bytes);
    }

private:
    fs::path path_;
    platform::FileStatus status_;
};

class MemorySource final : public ByteSource {
public:
    explicit MemorySource(core::Bytes bytes) : bytes_{std::move(bytes)} {}

    std::uint64_t size() const override { return bytes_.size(); }

    Result<> read_at(std::uint64_t offset, std::span<std::uint8_t> bytes) const override {
        std::ranges::copy(std::span{bytes_}.subspan(core::to_size(offset), bytes.size()),
                          bytes.begin());
        return {};
    }

private:
    core::Bytes bytes_;
};

} // namespace

std::shared_ptr<const ByteSource> bytes_in_memory(std::vector<std::uint8_t> bytes) {
    return std::make_shared<MemorySource>(std::move(bytes));
}

namespace vfs {

Result<SourceFile> SourceFile::open(const fs::path& path, std::string name) {
    const platform::FileStatus status = platform::status_of(path);
    std::error_code cause = status.failure;
    if (!cause && status.type != fs::file_type::regular) {
        return core::error("file-unreadable", {name},
                           status.type == fs::file_type::directory ? "this is a folder, not a file"
                                                                   : "this is not a regular file");
    }
    platform::File file;
    if (cause = cause ? cause : file.open_to_read(path); cause) {
        return unreadable(name, cause);
    }
    if (open_file_is_in_the_way) {
        return SourceFile{std::make_shared<UnheldSource>(path, status), std::move(name), path};
    }
    return SourceFile{std::make_shared<DiskSource>(std::move(file)), std::move(name), path};
}

Result<core::Bytes> SourceFile::read(std::uint64_t offset, std::size_t count) const {
    core::Bytes bytes(
        core::to_size(std::min<std::uint64_t>(count, size() - std::min(offset, size()))));
    if (const Result<> filled = bytes.empty() ? Result<>{} : source_->read_at(offset, bytes);
        !filled) {
        Diagnostic error = filled.error();
        error.file = name_;
        return error;
    }
    return bytes;
}

Result<core::Bytes> SourceFile::read_all(const Limits& limits) const {
    if (size() > limits.file_bytes) {
        return core::over_limit(name_, limits, &Limits::file_bytes, core::to_size(size()));
    }
    return read(0, core::to_size(size()));
}

Result<core::Bytes> read_whole(const fs::path& path, const Limits& limits) {
    return SourceFile::open(path, core::text_of(path)).and_then([&](const SourceFile& file) {
        return file.read_all(limits);
    });
}

} // namespace vfs
} // namespace diorama
