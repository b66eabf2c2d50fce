// ZIP and pk4 archives, through libzip.
#include "core/sizes.hpp"
#include "core/try.hpp"
#include "vfs/archive_layer.hpp"
#include "vfs/member_index.hpp"

#include <zip.h>

#include <algorithm>
#include <cerrno>
#include <mutex>
#include <utility>

namespace diorama::vfs {
namespace {

using Zip = std::unique_ptr<zip_t, void (*)(zip_t*)>;

/// Where a source leaves its own error, since libzip passes on only a number.
using ReadError = std::shared_ptr<std::optional<Diagnostic>>;

/// A SourceFile as the stream that libzip reads.
struct Source {
    SourceFile file;
    ReadError read_error;
    zip_uint64_t position = 0;
    zip_error_t error{};

    zip_int64_t read(void* data, zip_uint64_t count) {
        const Result<core::Bytes> bytes = file.read(position, core::to_size(count));
        if (!bytes) {
            *read_error = bytes.error();
            zip_error_set(&error, ZIP_ER_READ, EIO);
            return -1;
        }
        std::ranges::copy(*bytes, static_cast<std::uint8_t*>(data));
        position += bytes->size();
        return std::ssize(*bytes);
    }

    zip_int64_t seek(void* data, zip_uint64_t length) {
        const zip_int64_t target =
            zip_source_seek_compute_offset(position, file.size(), data, length, &error);
        position = target < 0 ? position : static_cast<zip_uint64_t>(target);
        return target < 0 ? -1 : 0;
    }

    zip_int64_t describe(zip_stat_t& status) const {
        zip_stat_init(&status);
        status.size = file.size();
        status.valid = ZIP_STAT_SIZE;
        return sizeof status;
    }

    /// libzip owns `state`, a Source, and frees it through this.
    static zip_int64_t serve(void* state, void* data, zip_uint64_t length,
                             zip_source_cmd_t command) {
        auto* const source = static_cast<Source*>(state);
        switch (command) {
        case ZIP_SOURCE_SUPPORTS:
            return ZIP_SOURCE_SUPPORTS_SEEKABLE;
        case ZIP_SOURCE_OPEN:
            source->position = 0;
            return 0;
        case ZIP_SOURCE_READ:
            return source->read(data, length);
        case ZIP_SOURCE_SEEK:
            return source->seek(data, length);
        case ZIP_SOURCE_TELL:
            return static_cast<zip_int64_t>(source->position);
        case ZIP_SOURCE_STAT:
            return source->describe(*static_cast<zip_stat_t*>(data));
        case ZIP_SOURCE_ERROR:
            return zip_error_to_data(&source->error, data, length);
        case ZIP_SOURCE_FREE:
            delete source;
            return 0;
        default:
            return 0;
        }
    }
};

/// Null, with `failure` set, when the file is no sound archive.
Zip open_with_libzip(SourceFile file, ReadError read_error, zip_error_t& failure) {
    auto* const state = new Source{std::move(file), std::move(read_error)};
    zip_source_t* const source = zip_source_function_create(Source::serve, state, &failure);
    if (source == nullptr) {
        delete state;
        return {nullptr, zip_discard};
    }
    Zip zip{zip_open_from_source(source, ZIP_RDONLY, &failure), zip_discard};
    if (!zip) {
        zip_source_free(source);
    }
    return zip;
}

/// Grows as the bytes arrive, so that a false size costs no memory.
std::optional<core::Bytes> read_exactly(zip_file_t* file, std::size_t size) {
    constexpr std::size_t first_step = std::size_t{4} << 20;
    core::Bytes bytes;
    while (bytes.size() < size) {
        const std::size_t done = bytes.size();
        bytes.resize(std::min(size, std::max(first_step, 2 * done)));
        const std::span<std::uint8_t> part = std::span{bytes}.subspan(done);
        if (zip_fread(file, part.data(), part.size()) != std::ssize(part)) {
            return std::nullopt;
        }
    }
    return bytes;
}

class ZipLayer final : public ArchiveLayer {
public:
    ZipLayer(const SourceFile& file, Zip zip, ReadError read_error, core::CodePage code_page)
        : ArchiveLayer{file}, read_error_{std::move(read_error)}, zip_{std::move(zip)},
          index_{std::move(code_page)} {
        const zip_int64_t count = zip_get_num_entries(zip_.get(), 0);
        for (zip_uint64_t number = 0; std::cmp_less(number, count); ++number) {
            if (zip_stat_t status{};
                zip_stat_index(zip_.get(), number, ZIP_FL_ENC_RAW, &status) == 0) {
                index_.add(status.name, status.size, core::to_size(number));
            }
        }
    }

    std::optional<std::string> find(std::string_view path) const override {
        const MemberIndex::Entry* entry = index_.find(path);
        return entry != nullptr ? std::optional{entry->member.path} : std::nullopt;
    }

    Result<core::Bytes> read(const std::string& path, const Limits& limits) const override {
        const MemberIndex::Entry* entry = index_.find(path);
        if (entry == nullptr) {
            return missing(path);
        }
        DIORAMA_TRY(check_size(path, entry->member.size, limits));
        const std::scoped_lock lock{mutex_};
        const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file{
            zip_fopen_index(zip_.get(), entry->number, 0), zip_fclose};
        if (!file) {
            const int cause = zip_error_code_zip(zip_get_error(zip_.get()));
            if (cause == ZIP_ER_NOPASSWD || cause == ZIP_ER_COMPNOTSUPP ||
                cause == ZIP_ER_ENCRNOTSUPP) {
                return core::error("archive-unsupported", {name_of(path)},
                                   cause == ZIP_ER_COMPNOTSUPP
                                       ? "it is packed by a method that is not read"
                                       : "it is locked with a password",
                                   "unpack it with another program, and name the folder");
            }
            return damaged(path, zip_strerror(zip_.get()));
        }
        auto bytes = read_exactly(file.get(), core::to_size(entry->member.size));
        // libzip compares the checksum only when a read reaches the end.
        if (char extra = 0; !bytes || zip_fread(file.get(), &extra, 1) != 0) {
            const bool has_cause = zip_error_code_zip(zip_file_get_error(file.get())) != ZIP_ER_OK;
            return damaged(path, has_cause ? zip_file_strerror(file.get()) : "its size is wrong");
        }
        return *std::move(bytes);
    }

    ArchiveContents contents() const override { return {"zip", index_.members()}; }

private:
    Diagnostic damaged(const std::string& path, const std::string& cause) const {
        return std::exchange(*read_error_, {})
            .value_or(
                core::error("archive-damaged", {name_of(path)}, "it cannot be unpacked: " + cause));
    }

    ReadError read_error_;
    Zip zip_;
    MemberIndex index_;
    mutable std::mutex mutex_;
};

} // namespace

Result<Archive> open_zip(const SourceFile& file, const FileSystem& files) {
    zip_error_t failure;
    zip_error_init(&failure);
    const auto read_error = std::make_shared<std::optional<Diagnostic>>();
    Zip zip = open_with_libzip(file, read_error, failure);
    if (!zip) {
        const std::string cause = zip_error_strerror(&failure);
        zip_error_fini(&failure);
        return read_error->value_or(core::error("archive-damaged", {file.name()},
                                                "the ZIP archive is cut off or damaged: " + cause));
    }
    return std::make_shared<ZipLayer>(file, std::move(zip), read_error, files.code_page());
}

} // namespace diorama::vfs
