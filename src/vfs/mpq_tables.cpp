#include "vfs/mpq_tables.hpp"

#include "core/diagnostics.hpp"
#include "core/sizes.hpp"
#include "core/try.hpp"
#include "vfs/mpq_records.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

namespace diorama::vfs {

using namespace mpq;

namespace {

constexpr std::size_t mpq_alignment = 512;
constexpr std::size_t farthest_mpq_header = std::size_t{128} << 20;

/// The game multiplies counts by 16 in 32 bits, so map protectors fill the top bits with noise.
constexpr std::uint32_t count_mask = 0x0FFF'FFFF;
constexpr std::uint32_t most_entries = 1U << 21;
constexpr int largest_sector_shift = 22; ///< A sector is 512 bytes, shifted left by this.
constexpr std::uint32_t key_follows_offset_flag = 0x0002'0000;
constexpr std::uint16_t any_locale = 0;
constexpr std::uint16_t english_locale = 0x409;
constexpr std::uint32_t largest_member = 0x7FFF'FFFF;

struct Table {
    std::uint64_t offset = 0; ///< In the file.
    std::uint32_t count = 0;
    std::optional<std::uint64_t> stored_size; ///< Less than its entries take, when it is packed.
};

struct Layout {
    std::uint64_t base = 0;
    std::uint32_t sector_size = 0;
    Table hashes;
    Table blocks;
    std::uint64_t high_offsets = 0; ///< Where the table of their upper 16 bits lies, if anywhere.
    bool may_have_het = false;
    bool ends_with_blocks = false; ///< As a sound header says, and no protector's does.
    bool wraps = true;             ///< Offsets have 32 bits.

    std::uint64_t in_file(std::uint64_t offset) const {
        return wraps ? static_cast<std::uint32_t>(base + offset) : base + offset;
    }
};

Diagnostic damaged(const SourceFile& file, std::optional<std::uint64_t> offset, std::string cause) {
    return core::error("archive-damaged", {file.name(), offset}, std::move(cause));
}

/// Adds the fields that follow the first version's: wide offsets, and the sizes of packed tables.
void read_later_fields(const Header& header, core::ByteReader rest, Layout& layout) {
    constexpr std::uint16_t with_table_sizes = 3;
    layout.wraps = false;
    const auto high_offsets = rest.read<std::uint64_t>();
    const std::uint64_t hashes_high = rest.read<std::uint16_t>();
    const std::uint64_t blocks_high = rest.read<std::uint16_t>();
    layout.high_offsets = high_offsets == 0 ? 0 : layout.in_file(high_offsets);
    layout.hashes.offset = layout.in_file(hashes_high << 32 | header.hash_offset);
    layout.blocks.offset = layout.in_file(blocks_high << 32 | header.block_offset);
    if (header.version == with_table_sizes) {
        rest.take(3 * sizeof(std::uint64_t)); // Its size, and where its BET and HET tables lie.
        layout.hashes.stored_size = rest.read<std::uint64_t>();
        layout.blocks.stored_size = rest.read<std::uint64_t>();
    }
}

Result<Layout> read_layout(const SourceFile& file) {
    // Warcraft III ignores the version, and protectors fill it with noise. So it counts only in an
    // archive as large as a game's own.
    constexpr std::uint64_t game_sized = std::uint64_t{1} << 30;
    constexpr std::size_t largest_header = 208;
    const auto found = find_mpq_header(file);
    DIORAMA_TRY(found);
    if (!*found) {
        return damaged(file, {}, "the map holds no MPQ archive");
    }
    Layout layout{.base = **found};
    const auto bytes = file.read(layout.base, largest_header);
    DIORAMA_TRY(bytes);
    core::ByteReader reader{*bytes};
    const auto header = reader.read<Header>();
    if (reader.failed()) {
        return damaged(file, layout.base, "the file ends inside the MPQ header");
    }
    layout.hashes = {layout.in_file(header.hash_offset), header.hash_count & count_mask};
    layout.blocks = {layout.in_file(header.block_offset), header.block_count & count_mask};
    if (const auto count = std::max(layout.hashes.count, layout.blocks.count);
        count > most_entries) {
        return damaged(file, layout.base,
                       fmt::format("an MPQ table cannot have {} entries", count));
    }
    if ((header.sector_shift & 0xFF) > largest_sector_shift) {
        return damaged(file, layout.base, "the MPQ's sector size is impossible");
    }
    layout.ends_with_blocks =
        header.archive_size ==
        header.block_offset + std::uint64_t{header.block_count} * sizeof(BlockEntry);
    layout.may_have_het = header.version >= 2;
    layout.sector_size = mpq_alignment << (header.sector_shift & 0xFF);
    if (file.size() >= game_sized && header.version > 0 && header.header_size > sizeof(Header)) {
        read_later_fields(header, reader, layout);
    }
    return layout;
}

/// The entries that lie within the file. `name` gives the table's key.
template <class Entry>
Result<std::vector<Entry>> read_table(const SourceFile& file, const Table& table,
                                      std::string_view name) {
    const std::size_t size = table.count * sizeof(Entry);
    const std::size_t stored =
        core::to_size(std::min<std::uint64_t>(table.stored_size.value_or(size), size));
    Result<core::Bytes> bytes = file.read(table.offset, stored);
    DIORAMA_TRY(bytes);
    mpq_decrypt(*bytes, mpq_hash(name, MpqHash::key));
    if (stored < size && !bytes->empty()) {
        core::Bytes unpacked(size);
        unpacked.resize(mpq_decompress(*bytes, unpacked));
        *bytes = std::move(unpacked);
    }
    if (bytes->size() < std::min(size, sizeof(Entry))) {
        return damaged(file, {}, "the tables of the MPQ archive are cut off or damaged");
    }
    return core::ByteReader{*bytes}.read_array<Entry>(bytes->size() / sizeof(Entry));
}

Result<std::vector<std::optional<MpqMember>>> read_blocks(const SourceFile& file,
                                                          const Layout& layout) {
    const auto entries = read_table<BlockEntry>(file, layout.blocks, "(block table)");
    DIORAMA_TRY(entries);
    const auto high_bytes =
        file.read(layout.high_offsets,
                  layout.high_offsets == 0 ? 0 : entries->size() * sizeof(std::uint16_t));
    DIORAMA_TRY(high_bytes);
    core::ByteReader highs{*high_bytes};
    std::vector<std::optional<MpqMember>> members;
    for (const auto& [low, packed_size, size, flags] : *entries) {
        const auto block = static_cast<std::uint32_t>(members.size());
        const std::uint64_t high = highs.read<std::uint16_t>();
        const std::uint64_t offset = layout.in_file(high << 32 | low);
        std::optional<MpqMember>& member = members.emplace_back();
        if ((flags & exists_flag) != 0 && size <= largest_member && offset < file.size()) {
            member = {block, offset, low, packed_size, size, flags, 0, layout.sector_size};
        }
    }
    return members;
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

Result<std::optional<std::size_t>> find_mpq_header(const SourceFile& file) {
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

Result<MpqTables> MpqTables::read(const SourceFile& file) {
    const Result<Layout> layout = read_layout(file);
    DIORAMA_TRY(layout);
    const auto slots = read_table<HashEntry>(file, layout->hashes, "(hash table)");
    DIORAMA_TRY(slots);
    if (slots->empty() && layout->may_have_het) {
        return core::error("archive-unsupported", {file.name()},
                           "the MPQ has only HET and BET tables, which are not read",
                           "extract it with an MPQ editor, and pass that folder");
    }
    auto blocks = read_blocks(file, *layout);
    DIORAMA_TRY(blocks);

    MpqTables tables;
    tables.slot_count_ = layout->hashes.count;
    // Protectors let a table run past the end of the file. StormLib then numbers the blocks in the
    // order of their names' slots. The names of unlisted members show these numbers.
    const bool renumbers =
        blocks->size() < layout->blocks.count || slots->size() < tables.slot_count_;
    tables.blocks_.resize(renumbers ? 0 : blocks->size());
    std::vector<bool> is_taken(blocks->size());
    // A search goes on from its first slot until one is free, round the end of the table. The slots
    // that the end of the file has cut off do not stop it.
    const auto is_free = [](const HashEntry& entry) { return entry.block == free_slot; };
    const auto last_free = std::find_if(slots->rbegin(), slots->rend(), is_free);
    std::uint32_t reach =
        tables.slot_count_ - static_cast<std::uint32_t>(slots->rend() - last_free);
    for (std::uint32_t slot = 0; slot < slots->size(); ++slot) {
        const HashEntry& entry = (*slots)[slot];
        if (const std::uint32_t block = entry.block & count_mask;
            block < blocks->size() && (*blocks)[block]) {
            MpqMember& member = *(*blocks)[block];
            if (!is_taken[block] && renumbers) {
                member.block = static_cast<std::uint32_t>(tables.blocks_.size());
                tables.blocks_.emplace_back();
            }
            is_taken[block] = true;
            tables.blocks_[member.block] = member;
            if (entry.platform == 0) {
                tables.names_.push_back({checks_of(entry.first_check, entry.second_check), slot,
                                         reach, member.block, entry.locale});
            }
        }
        tables.lost_ += layout->ends_with_blocks && entry.block >= blocks->size() &&
                                entry.block < layout->blocks.count
                            ? 1
                            : 0;
        reach = is_free(entry) ? 0 : reach + 1;
    }
    std::ranges::sort(tables.names_, {}, &Name::checks);
    return tables;
}

std::optional<MpqMember> MpqTables::find(std::string_view name) const {
    const std::uint64_t checks = checks_of(name);
    const std::uint32_t start = mpq_hash(name, MpqHash::slot) & (slot_count_ - 1);
    // Of several entries with one name, the game takes the last that its search meets.
    std::optional<MpqMember> member;
    std::tuple<bool, bool, int, std::uint32_t> best;
    for (const Name& entry : std::ranges::equal_range(names_, checks, {}, &Name::checks)) {
        const std::uint32_t distance = (entry.slot + slot_count_ - start) % slot_count_;
        const std::tuple rank{entry.locale == any_locale, entry.locale == english_locale,
                              -entry.locale, distance};
        if (distance <= entry.reach && (!member || rank >= best)) {
            best = rank;
            member = blocks_[entry.block];
        }
    }
    if (member) {
        member->key = mpq_hash(name.substr(name.find_last_of("/\\") + 1), MpqHash::key);
        if ((member->flags & key_follows_offset_flag) != 0) {
            member->key = (member->key + member->stored_offset) ^ member->size;
        }
    }
    return member;
}

std::optional<MpqMember> MpqTables::at(std::size_t block) const {
    return block < blocks_.size() ? blocks_[block] : std::nullopt;
}

} // namespace diorama::vfs
