#include "vfs/casc/root.hpp"

#include "core/sizes.hpp"
#include "core/try.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

namespace diorama::vfs::casc {
namespace {

constexpr std::uint32_t files_per_mark = 64;

enum ContentFlag : std::uint32_t {
    low_violence = 0x80,
    do_not_load = 0x100,
    no_name_hashes = 0x10000000,
    taken_last = 0x80000000,
};

std::uint32_t flag_of(std::string_view locale) {
    constexpr auto flags =
        std::to_array<std::pair<std::string_view, std::uint32_t>>({{"enUS", 0x2},
                                                                   {"koKR", 0x4},
                                                                   {"frFR", 0x10},
                                                                   {"deDE", 0x20},
                                                                   {"zhCN", 0x40},
                                                                   {"esES", 0x80},
                                                                   {"zhTW", 0x100},
                                                                   {"enGB", 0x200},
                                                                   {"enCN", 0x400},
                                                                   {"enTW", 0x800},
                                                                   {"esMX", 0x1000},
                                                                   {"ruRU", 0x2000},
                                                                   {"ptBR", 0x4000},
                                                                   {"itIT", 0x8000},
                                                                   {"ptPT", 0x10000}});
    const auto found = std::ranges::find(flags, locale, &decltype(flags)::value_type::first);
    return found == flags.end() ? 0 : found->second;
}

/// Each is named by the patch of the game that brought it.
enum class Layout { of_6_0, of_8_2, of_11_1 };

struct Header {
    Layout layout = Layout::of_6_0;
    std::uint32_t size = 0;
};

Result<Header> read_header(const LazyBytes& bytes) {
    constexpr std::uint32_t unversioned_size = 12;
    const Result<core::ByteView> start = bytes.view(0, unversioned_size);
    DIORAMA_TRY(start);
    core::ByteReader reader{*start};
    if (reader.read<core::Tag>() != core::tag("TSFM")) {
        return Header{};
    }
    // Before 10.1.7 these two are the counts of all files and of the named ones.
    const auto size = reader.read<std::uint32_t>();
    const auto version = reader.read<std::uint32_t>();
    const bool is_a_size = size >= 20 && size < 100 && size % 4 == 0;
    if (is_a_size && (version == 1 || version == 2)) {
        return Header{version == 2 ? Layout::of_11_1 : Layout::of_8_2, size};
    }
    return Header{Layout::of_8_2, unversioned_size};
}

Result<Root::Block> read_block(const LazyBytes& bytes, std::uint64_t offset, Layout layout) {
    const Result<core::ByteView> head = bytes.view(offset, layout == Layout::of_11_1 ? 17 : 12);
    DIORAMA_TRY(head);
    core::ByteReader reader{*head};
    Root::Block block{reader.read<std::uint32_t>(), reader.read<std::uint32_t>(),
                      reader.read<std::uint32_t>()};
    if (layout == Layout::of_11_1) {
        std::swap(block.content_flags, block.locale_flags);
        block.content_flags |= reader.read<std::uint32_t>();
        block.content_flags |= std::uint32_t{reader.read<std::uint8_t>()} << 17;
    }
    block.steps_offset = offset + head->size();
    block.keys_offset = block.steps_offset + std::uint64_t{block.count} * sizeof(std::uint32_t);
    if (layout == Layout::of_6_0) { // Each key is followed by its hash.
        block.key_stride = block.hash_stride = sizeof(ContentKey) + sizeof(std::uint64_t);
        block.hashes_offset = block.keys_offset + sizeof(ContentKey);
        return block;
    }
    block.key_stride = sizeof(ContentKey);
    if ((block.content_flags & no_name_hashes) == 0) {
        block.hash_stride = sizeof(std::uint64_t);
        block.hashes_offset = block.keys_offset + std::uint64_t{block.count} * block.key_stride;
    }
    return block;
}

std::uint64_t end_of(const Root::Block& block) {
    const std::uint64_t record_size = sizeof(ContentKey) + (block.hashes_offset ? 8 : 0);
    return block.keys_offset + block.count * record_size;
}

template <class T>
T load(core::ByteView bytes, std::size_t offset) {
    T value;
    std::memcpy(&value, &bytes[offset], sizeof value);
    return value;
}

/// The first id of a block follows this one, since each step counts from one past the last id.
constexpr std::uint32_t before_first = UINT32_MAX;

std::uint32_t next_id(std::uint32_t id, core::ByteView steps, std::size_t index) {
    return id + 1 + load<std::uint32_t>(steps, index * sizeof id);
}

} // namespace

Result<std::vector<Root::Block>> Root::read_blocks(const LazyBytes& bytes) {
    const Result<Header> header = read_header(bytes);
    DIORAMA_TRY(header);
    std::vector<Block> blocks;
    for (std::uint64_t offset = header->size; offset < bytes.size();) {
        const Result<Block> block = read_block(bytes, offset, header->layout);
        DIORAMA_TRY(block);
        if (end_of(*block) > bytes.size()) {
            return unsupported(bytes.name(),
                               fmt::format("the block at offset {} does not fit in it, so it is of "
                                           "another game or of a later version",
                                           offset));
        }
        if (block->count > 0) {
            blocks.push_back(*block);
        }
        offset = end_of(*block);
    }
    return blocks;
}

Root::Root(Table bytes, const std::vector<Block>& blocks, std::span<const std::string> locales)
    : bytes_{std::move(bytes)} {
    std::vector<std::pair<std::size_t, std::size_t>> ranked;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        const Block& block = blocks[i];
        const auto locale = std::ranges::find_if(locales, [&](const std::string& name) {
            return block.locale_flags == 0 || (block.locale_flags & flag_of(name)) != 0;
        });
        if (locale != locales.end() && (block.content_flags & (low_violence | do_not_load)) == 0) {
            const bool is_last = (block.content_flags & taken_last) != 0;
            ranked.emplace_back(2 * (locale - locales.begin()) + (is_last ? 1 : 0), i);
        }
    }
    std::ranges::sort(ranked);
    for (const auto& [rank, index] : ranked) {
        blocks_.push_back({blocks[index]});
    }
}

std::optional<std::uint32_t> Root::Loaded::index_of(std::uint32_t id) const {
    const auto later = std::ranges::upper_bound(marks, id);
    if (later == marks.begin()) {
        return std::nullopt;
    }
    auto index = static_cast<std::uint32_t>(later - marks.begin() - 1) * files_per_mark;
    const std::uint32_t end = std::min(index + files_per_mark, block.count);
    std::uint32_t reached = later[-1];
    while (reached < id && ++index < end) {
        reached = next_id(reached, steps, index);
    }
    return reached == id ? std::optional{index} : std::nullopt;
}

std::uint32_t Root::Loaded::id_at(std::uint32_t index) const {
    std::uint32_t id = marks[index / files_per_mark];
    for (std::uint32_t i = index - index % files_per_mark; i < index;) {
        id = next_id(id, steps, ++i);
    }
    return id;
}

std::uint64_t Root::Loaded::hash_at(std::uint32_t index) const {
    return load<std::uint64_t>(hashes, std::size_t{index} * block.hash_stride);
}

Result<> Root::load_ids() const {
    const auto mark = [this]() -> Result<> {
        for (Loaded& loaded : blocks_) {
            const Block& block = loaded.block;
            const auto steps =
                bytes_->view(block.steps_offset, block.keys_offset - block.steps_offset);
            DIORAMA_TRY(steps);
            loaded.steps = *steps;
            for (std::uint32_t i = 0, id = before_first; i < block.count; ++i) {
                id = next_id(id, loaded.steps, i);
                if (i % files_per_mark == 0) {
                    loaded.marks.push_back(id);
                }
            }
        }
        return {};
    };
    std::call_once(ids_once_, [&] { ids_loaded_ = mark(); });
    return ids_loaded_;
}

Root::Slot& Root::slot_for(std::uint64_t name_hash) const {
    // No file can choose hashes that crowd together under a factor that it does not know.
    static const std::uint64_t factor = std::mt19937_64{std::random_device{}()}() | 1;
    for (std::size_t at =
             core::to_size(name_hash * factor >> (64 - std::countr_zero(slots_.size())));
         ; ++at) {
        Slot& slot = slots_[at & (slots_.size() - 1)];
        if (slot.block == Slot{}.block || blocks_[slot.block].hash_at(slot.index) == name_hash) {
            return slot;
        }
    }
}

Result<> Root::load_names() const {
    std::size_t named = 0;
    for (Loaded& loaded : blocks_) {
        if (const Block& block = loaded.block; block.hashes_offset != 0) {
            const auto hashes =
                bytes_->view(block.hashes_offset, end_of(block) - block.hashes_offset);
            DIORAMA_TRY(hashes);
            loaded.hashes = *hashes;
            named += block.count;
        }
    }
    slots_.resize(std::bit_ceil(named + named / 2 + 2));
    for (std::uint32_t block = 0; block < blocks_.size(); ++block) {
        const Loaded& loaded = blocks_[block];
        for (std::uint32_t i = 0; !loaded.hashes.empty() && i < loaded.block.count; ++i) {
            if (Slot& slot = slot_for(loaded.hash_at(i)); slot.block == Slot{}.block) {
                slot = {block, i};
            }
        }
    }
    return {};
}

Result<std::vector<ContentKey>> Root::keys_of(std::uint32_t id) const {
    DIORAMA_TRY(load_ids());
    std::vector<ContentKey> keys;
    for (const Loaded& loaded : blocks_) {
        if (const std::optional<std::uint64_t> index = loaded.index_of(id)) {
            const auto key = bytes_->view(
                loaded.block.keys_offset + *index * loaded.block.key_stride, sizeof(ContentKey));
            DIORAMA_TRY(key);
            keys.push_back(load<ContentKey>(*key, 0));
        }
    }
    return keys;
}

Result<std::optional<std::uint32_t>> Root::id_of(std::uint64_t name_hash) const {
    std::call_once(names_once_, [this] { names_loaded_ = load_names(); });
    DIORAMA_TRY(names_loaded_);
    const Slot& slot = slot_for(name_hash);
    if (slot.block == Slot{}.block) {
        return std::optional<std::uint32_t>{};
    }
    DIORAMA_TRY(load_ids());
    return std::optional{blocks_[slot.block].id_at(slot.index)};
}

Result<std::vector<std::uint32_t>> Root::ids() const {
    DIORAMA_TRY(load_ids());
    std::vector<std::uint32_t> ids;
    for (const Loaded& loaded : blocks_) {
        for (std::uint32_t i = 0, id = before_first; i < loaded.block.count; ++i) {
            id = next_id(id, loaded.steps, i);
            ids.push_back(id);
        }
    }
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    return ids;
}

} // namespace diorama::vfs::casc
