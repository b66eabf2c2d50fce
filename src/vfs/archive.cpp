#include "vfs/archive.hpp"

#include "vfs/archive_layer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace diorama::vfs {
namespace {

enum class Packing { none, mpq, zip, rar, seven_zip };

constexpr std::size_t mpq_alignment = 512;
constexpr std::size_t farthest_mpq_header = std::size_t{128} << 20;

constexpr auto signatures = std::to_array<std::pair<std::string_view, Packing>>({
    {"PK\x03\x04", Packing::zip},
    {"PK\x05\x06", Packing::zip},
    {"HM3W", Packing::mpq}, // The lobby header of a map or a campaign.
    {"Rar!\x1A\x07", Packing::rar},
    {"7z\xBC\xAF\x27\x1C", Packing::seven_zip},
});

bool has_mpq_header(core::ByteView bytes) {
    for (std::size_t at = 0; at < bytes.size(); at += mpq_alignment) {
        if (core::as_text(bytes.subspan(at)).starts_with("MPQ\x1A")) {
            return true;
        }
    }
    return false;
}

Packing packing_of(core::ByteView bytes) {
    for (const auto& [signature, packing] : signatures) {
        if (core::as_text(bytes).starts_with(signature)) {
            return packing;
        }
    }
    const std::size_t reach = std::min(bytes.size(), farthest_mpq_header);
    return has_mpq_header(bytes.first(reach)) ? Packing::mpq : Packing::none;
}

Result<Packing> packing_of(const DiskFile& file) {
    constexpr std::size_t window = 128 * mpq_alignment;
    for (std::uint64_t at = 0; at < std::min(file.size(), farthest_mpq_header); at += window) {
        const auto bytes = file.read(at, window);
        if (!bytes) {
            return bytes.error();
        }
        if (at == 0 && packing_of(*bytes) != Packing::none) {
            return packing_of(*bytes);
        }
        if (has_mpq_header(*bytes)) {
            return Packing::mpq;
        }
    }
    return Packing::none;
}

Result<Archive> open_if_archive(const Result<DiskFile>& file, const Limits& limits) {
    const Result<Packing> packing = file ? packing_of(*file) : file.error();
    if (!packing) {
        return packing.error();
    }
    switch (*packing) {
    case Packing::none:
        return Archive{};
    case Packing::mpq:
        return open_mpq(*file, limits);
    case Packing::zip:
        return open_zip(*file);
    case Packing::rar:
    case Packing::seven_zip:
        break;
    }
    return core::error(
        "archive-unsupported", {file->name()},
        fmt::format("{} archives cannot be read", *packing == Packing::rar ? "RAR" : "7z"),
        "unpack it first, and name the file or folder that comes out");
}

Result<Archive> open_if_archive(core::ByteView bytes, std::string name, const Limits& limits) {
    if (!is_archive(bytes)) {
        return Archive{};
    }
    return open_if_archive(DiskFile::in_memory(bytes, std::move(name)), limits);
}

Result<Archive> require(Result<Archive> archive, std::string_view name) {
    if (archive && !*archive) {
        return core::error("archive-unknown", {name}, "this is not an MPQ or ZIP archive");
    }
    return archive;
}

} // namespace

std::optional<core::Bytes>
ArchiveLayer::unpack(std::size_t size, const std::function<bool(std::span<std::uint8_t>)>& fill) {
    constexpr std::size_t first_step = std::size_t{4} << 20;
    core::Bytes bytes;
    while (bytes.size() < size) {
        const std::size_t done = bytes.size();
        bytes.resize(std::min(size, std::max(first_step, 2 * done)));
        if (!fill(std::span{bytes}.subspan(done))) {
            return std::nullopt;
        }
    }
    return bytes;
}

Diagnostic ArchiveLayer::damaged(const std::string& path, std::string_view cause) const {
    return core::error("archive-damaged", {name_of(path)},
                       fmt::format("it cannot be unpacked: {}", cause));
}

Result<Archive> open_if_archive(const Location& location, const Limits& limits) {
    if (const auto path = location.layer->on_disk(location.path)) {
        return open_if_archive(DiskFile::open(*path, location.name()), limits);
    }
    const auto bytes = location.layer->read(location.path, limits);
    if (!bytes) {
        return bytes.error();
    }
    return open_if_archive(*bytes, location.name(), limits);
}

Result<Archive> open_archive(const Location& location, const Limits& limits) {
    return require(open_if_archive(location, limits), location.name());
}

bool is_archive(core::ByteView bytes) {
    return packing_of(bytes) != Packing::none;
}

Result<ArchiveContents> list_archive(const File& file, const Limits& limits) {
    const auto archive = require(open_if_archive(file.bytes, file.name, limits), file.name);
    if (!archive) {
        return archive.error();
    }
    ArchiveContents contents = (*archive)->contents();
    std::ranges::stable_sort(contents.members, {}, &Member::path);
    return contents;
}

} // namespace diorama::vfs
