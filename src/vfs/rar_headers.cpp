#include "vfs/rar_headers.hpp"

#include "core/diagnostics.hpp"
#include "core/sizes.hpp"
#include "core/try.hpp"

namespace diorama::vfs {
namespace {

constexpr std::size_t signature_size = 8; ///< Of RAR 5. That of RAR 4 lacks the last byte.
constexpr std::uint64_t is_volume = 0x1;

Diagnostic one_volume(std::string_view name) {
    return core::error("archive-unsupported", {name}, "it is one volume of several",
                       "unpack them all, and name the folder that comes out");
}

/// Seven bits a byte, the lowest first.
std::uint64_t read_number(core::ByteReader& reader) {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const std::uint64_t byte = reader.read<std::uint8_t>();
        number |= (byte & 0x7F) << shift;
        if (byte < 0x80) {
            break;
        }
    }
    return number;
}

bool has_cipher(core::ByteView extra_records) {
    constexpr std::uint64_t cipher_record = 1;
    for (core::ByteReader reader{extra_records}; reader.remaining() > 0 && !reader.failed();) {
        core::ByteReader record{reader.take(core::to_size(read_number(reader)))};
        if (read_number(record) == cipher_record) {
            return true;
        }
    }
    return false;
}

Result<> check_rar5(const SourceFile& file) {
    enum Block : std::uint64_t { main = 1, member = 2, cipher = 4, last = 5 };
    constexpr std::uint64_t has_extra_records = 0x1;
    constexpr std::uint64_t has_data = 0x2;
    constexpr std::size_t longest_start = 7; // A checksum, and the size of the header.
    for (std::uint64_t at = signature_size; at < file.size();) {
        const Result<core::Bytes> start = file.read(at, longest_start);
        DIORAMA_TRY(start);
        core::ByteReader sizes{*start};
        sizes.read<std::uint32_t>();
        const std::uint64_t size = read_number(sizes);
        at += start->size() - sizes.remaining();
        const Result<core::Bytes> header = file.read(at, core::to_size(size));
        DIORAMA_TRY(header);

        core::ByteReader reader{*header};
        const std::uint64_t block = read_number(reader);
        const std::uint64_t flags = read_number(reader);
        const std::uint64_t extra_size = (flags & has_extra_records) != 0 ? read_number(reader) : 0;
        const std::uint64_t data_size = (flags & has_data) != 0 ? read_number(reader) : 0;
        if (reader.failed() || block == last || extra_size > header->size() ||
            data_size > file.size()) {
            break;
        }
        if (block == main && (read_number(reader) & is_volume) != 0) {
            return one_volume(file.name());
        }
        if (block == cipher ||
            (block == member && has_cipher(std::span{*header}.last(core::to_size(extra_size))))) {
            return locked_archive(file.name());
        }
        at += size + data_size;
    }
    return {};
}

} // namespace

Diagnostic locked_archive(std::string_view name) {
    return core::error("archive-unsupported", {name}, "it is locked with a password",
                       "unpack it with the password, and name the folder that comes out");
}

Result<> check_rar(const SourceFile& file) {
    constexpr std::size_t version_offset = 6;
    constexpr std::size_t old_flags_offset = 10;
    const Result<core::Bytes> start = file.read(0, old_flags_offset + 1);
    DIORAMA_TRY(start);
    if (start->size() <= old_flags_offset) {
        return {};
    }
    if ((*start)[version_offset] != 0) {
        return check_rar5(file);
    }
    return (start->back() & is_volume) != 0 ? one_volume(file.name()) : Result<>{};
}

} // namespace diorama::vfs
