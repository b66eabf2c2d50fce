#include "vfs/mpq_repack.hpp"

#include "core/limits.hpp"
#include "core/sizes.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "vfs/archive.hpp"
#include "vfs/mpq_records.hpp"
#include "vfs/mpq_tables.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include <algorithm>
#include <map>
#include <set>

namespace diorama::vfs {
namespace {

using namespace mpq;

constexpr std::string_view list_name = "(listfile)";
constexpr std::uint16_t sector_shift = 7;
constexpr std::size_t sector_size = std::size_t{512} << sector_shift;
constexpr std::uint32_t compressed_flag = 0x200;
constexpr std::uint8_t zlib_method = 2;
constexpr std::uint32_t deleted_slot = 0xFFFF'FFFE;

/// By their checks.
std::map<std::uint64_t, std::string> listed_names(const SourceFile& file, const MpqTables& tables,
                                                  const Limits& limits) {
    std::map<std::uint64_t, std::string> names;
    const std::optional<MpqMember> member = tables.find(list_name);
    const Result<core::Bytes> list = member && member->size <= limits.file_bytes
                                         ? unpack(file, *member, list_name)
                                         : core::Bytes{};
    for (const std::string_view name : core::split(list ? core::as_text(*list) : "", "\r\n;")) {
        names.emplace(checks_of(name), name);
    }
    return names;
}

/// A search for a name runs from the slot of its hash to the first that is free. So where names are
/// lost, no slot is left free, and every search meets every entry.
std::vector<HashEntry> hash_table(std::span<const MpqItem* const> items) {
    const bool has_nameless =
        std::ranges::any_of(items, [](const MpqItem* item) { return item->name.empty(); });
    const std::uint32_t empty = has_nameless ? deleted_slot : free_slot;
    std::vector<HashEntry> slots(std::bit_ceil(items.size() + items.size() / 8 + 4),
                                 {free_slot, free_slot, 0xFFFF, 0xFF, 0xFF, empty});
    for (std::uint32_t block = 0, last = 0; block < items.size(); ++block) {
        const MpqItem& item = *items[block];
        const std::uint64_t checks = item.name.empty() ? item.checks : checks_of(item.name);
        last = item.name.empty() ? last : mpq_hash(item.name, MpqHash::slot);
        while (slots[last % slots.size()].block != empty) {
            ++last;
        }
        slots[last % slots.size()] = {static_cast<std::uint32_t>(checks >> 32),
                                      static_cast<std::uint32_t>(checks),
                                      item.locale,
                                      0,
                                      0,
                                      block};
    }
    return slots;
}

template <class Entry>
void write_table(const std::vector<Entry>& entries, std::string_view name, core::ByteWriter& out) {
    core::ByteWriter plain;
    plain.write_array(entries);
    core::Bytes bytes = plain.finish();
    mpq_encrypt(bytes, mpq_hash(name, MpqHash::key));
    out.write_bytes(bytes);
}

} // namespace

Result<MpqContents> unpack_mpq(const SourceFile& file, const Limits& limits) {
    const Result<MpqTables> tables = MpqTables::read(file);
    DIORAMA_TRY(tables);
    if (tables->lost() > 0) {
        return cut_off(file.name(), tables->lost());
    }
    Result<core::Bytes> prefix = find_mpq_header(file).and_then(
        [&](auto offset) { return file.read(0, offset.value_or(0)); });
    DIORAMA_TRY(prefix);
    std::map<std::uint64_t, std::string> names = listed_names(file, *tables, limits);
    // Of several entries with one name, the game takes the last.
    std::vector<MpqTables::Name> entries{tables->names().begin(), tables->names().end()};
    std::ranges::sort(entries, std::greater{}, &MpqTables::Name::slot);
    std::set<std::pair<std::uint64_t, std::uint16_t>> seen;
    std::erase_if(entries, [&](const MpqTables::Name& entry) {
        return !seen.emplace(entry.checks, entry.locale).second ||
               entry.checks == checks_of(list_name) || entry.checks == checks_of("(attributes)") ||
               entry.checks == checks_of("(signature)");
    });
    std::ranges::stable_sort(entries, {}, &MpqTables::Name::block);

    MpqContents contents{*std::move(prefix)};
    std::uint64_t total = 0;
    for (const MpqTables::Name& entry : entries) {
        const std::string& name = names[entry.checks];
        std::optional<MpqMember> member = name.empty() ? std::nullopt : tables->find(name);
        member = member && (entry.locale == 0 || member->block == entry.block)
                     ? member
                     : tables->at(entry.block);
        if (!member || member->is_delete_marker()) {
            continue;
        }
        total += member->size;
        if (total > limits.file_bytes) {
            return core::over_limit(file.name(), limits, &Limits::file_bytes, core::to_size(total));
        }
        Result<core::Bytes> bytes = unpack(
            file, *member,
            file.name() + ':' + (name.empty() ? fmt::format("File{:08}", entry.block) : name));
        DIORAMA_TRY(bytes);
        contents.items.push_back({name, *std::move(bytes), entry.checks, entry.locale,
                                  !name.empty(), member->packed_size});
    }
    return contents;
}

core::Bytes mpq_pack(core::ByteView bytes) {
    constexpr int best_level = 12;
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor{
        libdeflate_alloc_compressor(best_level), libdeflate_free_compressor};
    if (!compressor) {
        throw std::bad_alloc{};
    }
    const std::size_t count = (bytes.size() + sector_size - 1) / sector_size;
    core::ByteWriter out;
    out.write_array(std::vector<std::uint32_t>(count + 1));
    core::Bytes deflated(sector_size);
    for (std::size_t i = 0; i < count; ++i) {
        out.patch(i * sizeof(std::uint32_t), static_cast<std::uint32_t>(out.size()));
        const core::ByteView sector =
            bytes.subspan(i * sector_size, std::min(sector_size, bytes.size() - i * sector_size));
        // One that is no smaller, with the byte that names its method, is stored as it is.
        const std::size_t size =
            libdeflate_zlib_compress(compressor.get(), sector.data(), sector.size(),
                                     deflated.data(), std::max<std::size_t>(sector.size(), 2) - 2);
        if (size > 0) {
            out.write(zlib_method);
        }
        out.write_bytes(size > 0 ? core::ByteView{deflated}.first(size) : sector);
    }
    out.patch(count * sizeof(std::uint32_t), static_cast<std::uint32_t>(out.size()));
    return count == 0 ? core::Bytes{} : out.finish();
}

core::Bytes write_mpq(const MpqContents& contents) {
    MpqItem list{std::string{list_name}};
    std::vector<const MpqItem*> items;
    for (const MpqItem& item : contents.items) {
        items.push_back(&item);
        std::ranges::copy(item.is_listed ? item.name + "\r\n" : "", std::back_inserter(list.bytes));
    }
    list.packed = mpq_pack(list.bytes);
    if (!list.bytes.empty()) {
        items.push_back(&list);
    }
    core::ByteWriter out;
    out.write_bytes(contents.prefix);
    out.write(Header{});
    const auto position = [&] {
        return static_cast<std::uint32_t>(out.size() - contents.prefix.size());
    };
    std::vector<BlockEntry> blocks;
    std::map<std::string_view, std::uint32_t> offsets;
    for (const MpqItem* item : items) {
        const auto [place, is_new] = offsets.try_emplace(core::as_text(item->packed), position());
        out.write_bytes(is_new ? core::ByteView{item->packed} : core::ByteView{});
        blocks.push_back({place->second, static_cast<std::uint32_t>(item->packed.size()),
                          static_cast<std::uint32_t>(item->bytes.size()),
                          exists_flag | (item->bytes.empty() ? 0 : compressed_flag)});
    }
    const std::vector<HashEntry> slots = hash_table(items);
    Header header{core::tag("MPQ\x1A"),
                  sizeof(Header),
                  0,
                  0,
                  sector_shift,
                  position(),
                  0,
                  static_cast<std::uint32_t>(slots.size()),
                  static_cast<std::uint32_t>(blocks.size())};
    write_table(slots, "(hash table)", out);
    header.block_offset = position();
    write_table(blocks, "(block table)", out);
    header.archive_size = position();
    out.patch(contents.prefix.size(), header);
    return out.finish();
}

} // namespace diorama::vfs
