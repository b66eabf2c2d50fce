#include "vfs/mpq_member.hpp"

#include "core/diagnostics.hpp"
#include "core/try.hpp"
#include "vfs/mpq_cipher.hpp"

#include <StormLib.h>
#include <fmt/core.h>

#include <algorithm>

namespace diorama::vfs {
namespace {

/// Where each sector starts within the member, and where the last one ends.
using Bounds = std::vector<std::uint32_t>;

std::size_t expand_with(decltype(&SCompExplode) method, core::Bytes& packed,
                        std::span<std::uint8_t> into) {
    auto size = static_cast<int>(into.size());
    const bool good =
        size > 0 && method(into.data(), &size, packed.data(), static_cast<int>(packed.size())) != 0;
    return good ? std::min<std::size_t>(size, into.size()) : 0;
}

class Sectors {
public:
    Sectors(const SourceFile& file, const MpqMember& member) : file_{file}, member_{member} {
        member_.sector_size = has(MPQ_FILE_SINGLE_UNIT) ? member.size : member.sector_size;
    }

    std::size_t count() const { return (member_.size - 1) / member_.sector_size + 1; }
    bool has(std::uint32_t flags) const { return (member_.flags & flags) != 0; }
    bool lacks_key() const { return has(MPQ_FILE_ENCRYPTED) && member_.key == 0; }

    /// When the source itself has failed, which says nothing of the archive.
    const std::optional<Diagnostic>& read_error() const { return read_error_; }

    /// Reads the table of a compressed member, and learns a missing key from it.
    bool read_bounds() {
        if (!has(MPQ_FILE_COMPRESS_MASK)) {
            return true;
        }
        if (has(MPQ_FILE_SINGLE_UNIT)) {
            bounds_ = {0, member_.packed_size};
            return true;
        }
        const core::Bytes table = read_at(0, (count() + 1) * sizeof(std::uint32_t));
        if (lacks_key()) {
            recover_key(table);
        }
        bounds_ = to_bounds(table, member_.key);
        return !bounds_.empty();
    }

    bool append(std::size_t index, core::Bytes& bytes) {
        const std::size_t start = index * member_.sector_size;
        const std::size_t size = std::min<std::size_t>(member_.sector_size, member_.size - start);
        core::Bytes packed =
            bounds_.empty()
                ? read_at(static_cast<std::int64_t>(start), size)
                // Protectors put the table after the sectors, which makes their bounds negative.
                : read_at(static_cast<std::int32_t>(bounds_[index]),
                          std::min<std::size_t>(bounds_[index + 1] - bounds_[index], size));
        if (has(MPQ_FILE_ENCRYPTED)) {
            mpq_decrypt(packed, member_.key + static_cast<std::uint32_t>(index));
        }
        if (packed.empty() || packed.size() == size) {
            bytes.insert(bytes.end(), packed.begin(), packed.end());
            return !packed.empty();
        }
        bytes.resize(start + size);
        bytes.resize(start + decompress(packed, std::span{bytes}.subspan(start)));
        return bytes.size() == start + size || (bytes.size() > start && index + 1 == count());
    }

private:
    /// All of the bytes, or none.
    core::Bytes read_at(std::int64_t offset, std::size_t size) {
        auto bytes = file_.read(member_.offset + offset, size);
        if (!bytes) {
            read_error_ = bytes.error();
        }
        return bytes && bytes->size() == size ? *std::move(bytes) : core::Bytes{};
    }

    Bounds to_bounds(core::Bytes table, std::uint32_t key) const {
        if (has(MPQ_FILE_ENCRYPTED)) {
            mpq_decrypt(table, key - 1);
        }
        return core::ByteReader{table}.read_array<std::uint32_t>(count() + 1);
    }

    /// The first sector starts where the table ends, which gives a few keys to try.
    void recover_key(const core::Bytes& table) {
        const auto stored = core::ByteReader{table}.read<std::uint32_t>();
        const std::size_t checksums = has(MPQ_FILE_SECTOR_CRC) ? sizeof stored : 0;
        const auto table_end = static_cast<std::uint32_t>(table.size() + checksums);
        for (const std::uint32_t table_key : mpq_keys_for(stored, table_end)) {
            const Bounds bounds = to_bounds(table, table_key + 1);
            if (!bounds.empty() && bounds[1] - bounds[0] <= member_.sector_size) {
                member_.key = table_key + 1;
            }
        }
    }

    std::size_t decompress(core::Bytes& packed, std::span<std::uint8_t> into) const {
        return has(MPQ_FILE_COMPRESS) ? mpq_decompress(packed, into)
                                      : expand_with(SCompExplode, packed, into);
    }

    const SourceFile& file_;
    MpqMember member_;
    std::optional<Diagnostic> read_error_;
    Bounds bounds_; ///< Empty when the sectors are not compressed.
};

} // namespace

std::size_t mpq_decompress(core::Bytes& packed, std::span<std::uint8_t> into) {
    return expand_with(packed[0] == MPQ_COMPRESSION_LZMA ? SCompDecompress2 : SCompDecompress,
                       packed, into);
}

Result<MpqMember> patch_within(const SourceFile& file, MpqMember member, std::string_view name) {
    struct Prefix {
        std::uint32_t size; ///< With an MD5 that follows.
        std::uint32_t flags;
        std::uint32_t patch_size;
    };
    const Result<core::Bytes> bytes = file.read(member.offset, sizeof(Prefix));
    DIORAMA_TRY(bytes);
    const auto prefix = core::ByteReader{*bytes}.read<Prefix>();
    if (prefix.size < sizeof prefix || prefix.size > member.packed_size ||
        prefix.patch_size > std::numeric_limits<std::int32_t>::max()) {
        return core::error("archive-damaged", {name}, "its patch has no sound header");
    }
    member.offset += prefix.size;
    member.packed_size -= prefix.size;
    member.size = prefix.patch_size;
    member.flags &= ~std::uint32_t{MPQ_FILE_PATCH_FILE};
    return member;
}

Result<core::Bytes> unpack(const SourceFile& file, const MpqMember& member, std::string_view name,
                           std::size_t enough) {
    Sectors sectors{file, member};
    const auto failure = [&](std::string_view cause) {
        return sectors.read_error().value_or(core::error(
            "archive-damaged", {name}, fmt::format("it cannot be unpacked: {}", cause)));
    };
    core::Bytes bytes;
    if (member.size == 0) {
        return bytes;
    }
    if (member.is_patch()) {
        return failure(
            "it is only a patch to the file of another archive, so name the game's folder");
    }
    if (member.sector_size == 0 || !sectors.read_bounds()) {
        return failure("its table of sectors is cut off");
    }
    if (sectors.lacks_key()) {
        return failure("it is encrypted, and its name is needed to read it");
    }
    for (std::size_t index = 0; index < sectors.count() && bytes.size() < enough; ++index) {
        if (!sectors.append(index, bytes)) {
            return failure(fmt::format("sector {} is cut off or damaged", index));
        }
    }
    return bytes;
}

} // namespace diorama::vfs
