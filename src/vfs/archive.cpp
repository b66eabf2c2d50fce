#include "vfs/archive.hpp"

#include "core/try.hpp"
#include "vfs/archive_layer.hpp"
#include "vfs/mpq_tables.hpp"
#include "vfs/path.hpp"

#include <algorithm>
#include <array>

namespace diorama::vfs {
namespace {

enum class Packing { none, mpq, zip, rar, seven_zip };

constexpr auto signatures = std::to_array<std::pair<std::string_view, Packing>>({
    {"PK\x03\x04", Packing::zip},
    {"PK\x05\x06", Packing::zip},
    {"MPQ\x1A", Packing::mpq},
    {"HM3W", Packing::mpq}, // The lobby header of a map or a campaign.
    {"Rar!\x1A\x07", Packing::rar},
    {"7z\xBC\xAF\x27\x1C", Packing::seven_zip},
});

Packing packing_of(core::ByteView bytes) {
    for (const auto& [signature, packing] : signatures) {
        if (core::as_text(bytes).starts_with(signature)) {
            return packing;
        }
    }
    return find_mpq_header(bytes) ? Packing::mpq : Packing::none;
}

Result<Packing> packing_of(const SourceFile& file) {
    constexpr std::size_t longest_signature = 8;
    const auto start = file.read(0, longest_signature);
    if (start && packing_of(*start) != Packing::none) {
        return packing_of(*start);
    }
    const auto header = find_mpq_header(file);
    DIORAMA_TRY(header);
    return *header ? Packing::mpq : Packing::none;
}

} // namespace

Result<Archive> open_if_archive(const SourceFile& file, const FileSystem& files) {
    const Result<Packing> packing = packing_of(file);
    DIORAMA_TRY(packing);
    switch (*packing) {
    case Packing::none:
        return Archive{};
    case Packing::mpq:
        return open_mpq(file, files);
    case Packing::zip:
        return open_zip(file, files);
    case Packing::rar:
    case Packing::seven_zip:
        break;
    }
    return open_solid(file, *packing == Packing::rar ? "rar" : "7z", files);
}

Result<Archive> require_archive(Result<Archive> archive, std::string_view name) {
    if (archive && !*archive) {
        return core::error("archive-unknown", {name}, "this is not an MPQ, ZIP, RAR or 7z archive");
    }
    return archive;
}

std::vector<std::string> ArchiveLayer::files_in(std::string_view folder) const {
    std::call_once(indexed_, [this] {
        for (const Member& member : contents().members) {
            by_folder_[fold(folder_of(member.path))].push_back(member.path);
        }
    });
    const auto found = by_folder_.find(folder);
    return found == by_folder_.end() ? std::vector<std::string>{} : found->second;
}

Result<Archive> open_if_archive(const Location& location, const FileSystem& files) {
    return location.layer->open(location.path, files.limits())
        .and_then([&](const SourceFile& file) { return open_if_archive(file, files); });
}

Result<Archive> open_archive(const Location& location, const FileSystem& files) {
    return require_archive(open_if_archive(location, files), location.name());
}

Diagnostic names_guessed(std::string_view archive) {
    Diagnostic note = core::warning(
        "names-guessed", {archive}, "some of its names are not Unicode, and are read as cp1252",
        "if they look wrong, name their code page: --encoding gbk, cp949, shift_jis or cp1251");
    note.severity = Severity::note;
    return note;
}

Diagnostic cut_off(std::string_view archive, std::size_t lost) {
    return core::error("archive-damaged", {archive},
                       "its end is cut off, and with it " + std::to_string(lost) +
                           " of its members",
                       "get a whole copy of it");
}

bool is_archive(core::ByteView bytes) {
    return packing_of(bytes) != Packing::none;
}

Result<ArchiveContents> list_archive(const File& file, const FileSystem& files) {
    const SourceFile source{bytes_in_memory(file.bytes), file.name};
    const auto archive = require_archive(open_if_archive(source, files), file.name);
    DIORAMA_TRY(archive);
    ArchiveContents contents = (*archive)->contents();
    std::ranges::sort(contents.members, {}, &Member::path);
    return contents;
}

} // namespace diorama::vfs
