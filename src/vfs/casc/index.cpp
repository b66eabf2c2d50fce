#include "vfs/casc/index.hpp"

#include "core/sizes.hpp"
#include "core/try.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace diorama::vfs::casc {
namespace {

constexpr std::size_t location_size = 5;
constexpr std::size_t entry_size = sizeof(EncodedKey) + location_size + sizeof(std::uint32_t);

struct Header {
    std::uint32_t size; ///< From `version` on, with a field that is of no use.
    std::uint32_t hash;
    std::uint16_t version;
    std::uint8_t bucket;
    std::uint8_t extra_bytes;
    std::uint8_t size_width;
    std::uint8_t location_width;
    std::uint8_t key_width;
    std::uint8_t offset_bits;
};

constexpr std::uint64_t rounded_up(std::uint64_t value, std::uint64_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

} // namespace

std::size_t bucket_of(const EncodedKey& key) {
    const unsigned folded = std::accumulate(key.begin(), key.end(), 0U, std::bit_xor{});
    return (folded ^ folded >> 4) % bucket_count;
}

Result<std::unique_ptr<const Index>> Index::open(const SourceFile& file) {
    auto index = std::make_unique<Index>(file);
    DIORAMA_TRY(index->read_header());
    return std::unique_ptr<const Index>{std::move(index)};
}

Result<> Index::read_header() {
    constexpr std::uint16_t known_version = 7;
    constexpr std::size_t block_head = 8; // A size and a hash, before the header and the entries.
    const Result<core::ByteView> start = bytes_.view(0, sizeof(Header));
    DIORAMA_TRY(start);
    const auto header = core::ByteReader{*start}.read<Header>();
    if (header.size < sizeof header - block_head || header.size > bytes_.size()) {
        return damaged(bytes_.name(), "it has no header of an index");
    }
    if (header.version != known_version || header.size_width != sizeof(std::uint32_t) ||
        header.location_width != location_size || header.key_width != sizeof(EncodedKey) ||
        header.offset_bits > 8 * location_size) {
        return unsupported(
            bytes_.name(),
            fmt::format("the layout of this index, of version {}, is not read", header.version));
    }
    offset_bits_ = header.offset_bits;
    entries_offset_ = rounded_up(block_head + header.size, 16) + block_head;
    const Result<core::ByteView> head = bytes_.view(entries_offset_ - block_head, block_head);
    DIORAMA_TRY(head);
    entry_count_ = core::ByteReader{*head}.read<std::uint32_t>() / entry_size;
    DIORAMA_TRY(bytes_.view(entries_offset_ + entry_count_ * entry_size, 0));
    return {};
}

/// Recent changes follow the entries, in pages of records. Programs disagree on where the pages
/// start, so every record is taken whose guard is right, and a later one wins.
Result<> Index::read_journal() const {
    constexpr std::size_t page_size = 512;
    constexpr std::uint32_t guard_bit = 0x80000000;
    constexpr std::uint8_t present = 0;
    for (std::uint64_t offset = rounded_up(entries_offset_ + entry_count_ * entry_size, 4'096);
         offset < bytes_.size(); offset += page_size) {
        const auto page = bytes_.view(
            offset, core::to_size(std::min<std::uint64_t>(page_size, bytes_.size() - offset)));
        DIORAMA_TRY(page);
        for (core::ByteReader reader{*page}; reader.peek<std::uint32_t>() != 0;) {
            const auto guard = reader.read<std::uint32_t>();
            const core::ByteView record = reader.take(entry_size + 1);
            reader.take(1);
            if (!record.empty() && guard == (lookup3(record).first | guard_bit)) {
                journal_[core::ByteReader{record}.read<EncodedKey>()] =
                    record.back() == present ? extent_in(record) : std::nullopt;
            }
        }
    }
    return {};
}

std::optional<Extent> Index::extent_in(core::ByteView entry) const {
    // Installed games hold anything in these bytes before the data, so they are not checked.
    constexpr std::uint32_t prefix_size = 30;
    core::ByteReader reader{entry.subspan(sizeof(EncodedKey))};
    const std::uint64_t location = read_big(reader, location_size);
    const auto size = reader.read<std::uint32_t>();
    if (size <= prefix_size) {
        return std::nullopt;
    }
    return Extent{static_cast<std::uint32_t>(location >> offset_bits_),
                  location % (std::uint64_t{1} << offset_bits_) + prefix_size, size - prefix_size};
}

Result<std::optional<Extent>> Index::find(const EncodedKey& key) const {
    std::call_once(journal_once_, [this] { journal_read_ = read_journal(); });
    DIORAMA_TRY(journal_read_);
    if (const auto changed = journal_.find(key); changed != journal_.end()) {
        return changed->second;
    }
    for (std::uint64_t low = 0, high = entry_count_; low < high;) {
        const std::uint64_t middle = std::midpoint(low, high);
        const auto entry = bytes_.view(entries_offset_ + middle * entry_size, entry_size);
        DIORAMA_TRY(entry);
        const int order = std::memcmp(entry->data(), key.data(), key.size());
        if (order == 0) {
            return extent_in(*entry);
        }
        if (order < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return std::optional<Extent>{};
}

} // namespace diorama::vfs::casc
