#include "vfs/mpq_tables.hpp"

#include "core/diagnostics.hpp"
#include "core/try.hpp"
#include "vfs/mpq_cipher.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::vfs {
namespace {

constexpr std::size_t mpq_alignment = 512;
constexpr std::size_t farthest_mpq_header = std::size_t{128} << 20;

struct Header {
    core::Tag magic;
    std::uint32_t header_size, archive_size;
    std::uint16_t version, sector_shift;
    std::uint32_t hash_offset, block_offset, hash_count, block_count;
};

struct HashEntry {
    std::uint32_t name_a, name_b, locale, block;
};

struct BlockEntry {
    std::uint32_t offset, packed_size, size, flags;
};

/// The game multiplies counts by 16 in 32 bits, so map protectors fill the top bits with noise.
constexpr std::uint32_t count_mask = 0x0FFF'FFFF;
constexpr std::uint32_t most_entries = 1U << 21;
constexpr int largest_sector_shift = 22; ///< A sector is 512 bytes, shifted left by this.

/// The entries that lie within the file. Offsets wrap at 32 bits, as they do in the game.
template <class Entry>
std::vector<Entry> read_table(const DiskFile& file, std::uint32_t offset, std::uint32_t count,
                              std::uint32_t key) {
    auto bytes = file.read(offset, count * sizeof(Entry));
    if (!bytes) {
        return {};
    }
    mpq_decrypt(*bytes, key);
    return core::ByteReader{*bytes}.read_array<Entry>(bytes->size() / sizeof(Entry));
}

bool has_lost_signature(const DiskFile& file, std::uint32_t base, const Header& header) {
    // The hashes of "(hash table)", "(block table)" and "(signature)".
    constexpr std::uint32_t hash_key = 0xC3AF'3770;
    constexpr std::uint32_t block_key = 0xEC83'B3A3;
    constexpr std::pair<std::uint32_t, std::uint32_t> signature{0xD895'D551, 0x6327'8D4B};
    constexpr std::uint32_t deleted = 0xFFFF'FFFE;
    constexpr std::uint32_t exists = 0x8000'0000;

    auto hashes =
        read_table<HashEntry>(file, base + header.hash_offset, header.hash_count, hash_key);
    std::erase_if(hashes, [&](const HashEntry& entry) {
        return std::pair{entry.name_a, entry.name_b} != signature || entry.block >= deleted;
    });
    if (hashes.empty()) {
        return false;
    }
    const auto blocks =
        read_table<BlockEntry>(file, base + header.block_offset, header.block_count, block_key);
    return std::ranges::any_of(hashes, [&](const HashEntry& entry) {
        const std::size_t index = entry.block & count_mask;
        return index >= blocks.size() || (blocks[index].flags & exists) == 0 ||
               base + blocks[index].offset >= file.size() || blocks[index].size >= file.size();
    });
}

Diagnostic damaged(const DiskFile& file, std::optional<std::uint64_t> offset, std::string cause) {
    return core::error("archive-damaged", {file.name(), offset}, std::move(cause));
}

} // namespace

std::optional<std::size_t> find_mpq_header(core::ByteView bytes) {
    for (std::size_t at = 0; at < std::min(bytes.size(), farthest_mpq_header);
         at += mpq_alignment) {
        core::ByteReader reader{bytes.subspan(at)};
        if (reader.read<core::Tag>() == core::tag("MPQ\x1A") &&
            reader.read<std::uint32_t>() >= sizeof(Header)) {
            return at;
        }
    }
    return std::nullopt;
}

Result<std::optional<std::size_t>> find_mpq_header(const DiskFile& file) {
    constexpr std::size_t window = 128 * mpq_alignment;
    for (std::size_t at = 0; at < file.size() && at < farthest_mpq_header; at += window) {
        const auto bytes = file.read(at, window);
        DIORAMA_TRY(bytes);
        if (const auto found = find_mpq_header(*bytes)) {
            return at + *found;
        }
    }
    return std::nullopt;
}

Result<> check_mpq_tables(const DiskFile& file) {
    const auto found = find_mpq_header(file);
    DIORAMA_TRY(found);
    if (!*found) {
        return damaged(file, {}, "the map holds no MPQ archive");
    }
    const std::size_t base = **found;
    const auto bytes = file.read(base, sizeof(Header));
    if (!bytes || bytes->size() < sizeof(Header)) {
        return damaged(file, base, "the file ends inside the MPQ header");
    }
    auto header = core::ByteReader{*bytes}.read<Header>();
    header.hash_count &= count_mask;
    header.block_count &= count_mask;
    if (const auto count = std::max(header.hash_count, header.block_count); count > most_entries) {
        return damaged(file, base, fmt::format("an MPQ table cannot have {} entries", count));
    }
    if ((header.sector_shift & 0xFF) > largest_sector_shift) {
        return damaged(file, base, "the MPQ's sector size is impossible");
    }
    if (has_lost_signature(file, static_cast<std::uint32_t>(base), header)) {
        return damaged(file, base, "the MPQ's block table is cut off or damaged");
    }
    return {};
}

} // namespace diorama::vfs
