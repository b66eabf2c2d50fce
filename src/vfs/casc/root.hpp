// The root, which gives the files of World of Warcraft their numbers, and some of them a name.
#pragma once

#include "vfs/casc/keys.hpp"
#include "vfs/casc/lazy_bytes.hpp"

namespace diorama::vfs::casc {

/// Opening it reads only the heads of its blocks. Safe from any thread.
class Root {
public:
    /// Files that share a language and flags.
    struct Block {
        std::uint32_t count = 0;
        std::uint32_t content_flags = 0;
        std::uint32_t locale_flags = 0;
        std::uint64_t steps_offset = 0; ///< Of the steps from one id to the next.
        std::uint64_t keys_offset = 0;
        std::uint64_t hashes_offset = 0; ///< 0 when its files have no names.
        std::uint32_t key_stride = 0;
        std::uint32_t hash_stride = 0;
    };

    static Result<std::vector<Block>> read_blocks(const LazyBytes& bytes);

    /// Keeps the blocks that a game in one of these languages would load, the best first.
    Root(Table bytes, const std::vector<Block>& blocks, std::span<const std::string> locales);

    /// Of each version of a file, the best first.
    Result<std::vector<ContentKey>> keys_of(std::uint32_t id) const;
    /// The first call makes a table of the files that have a name, which are few in current games.
    Result<std::optional<std::uint32_t>> id_of(std::uint64_t name_hash) const;
    /// Sorted, and each once.
    Result<std::vector<std::uint32_t>> ids() const;

private:
    struct Loaded {
        Block block;
        core::ByteView steps;
        std::vector<std::uint32_t> marks; ///< The id of one file in every so many.
        core::ByteView hashes;

        std::optional<std::uint32_t> index_of(std::uint32_t id) const;
        std::uint32_t id_at(std::uint32_t index) const;
        std::uint64_t hash_at(std::uint32_t index) const;
    };
    struct Slot {
        std::uint32_t block = UINT32_MAX; ///< That value marks a free slot.
        std::uint32_t index = 0;
    };

    Result<> load_ids() const;
    Result<> load_names() const;
    /// The one that has the hash, or else the free one that would.
    Slot& slot_for(std::uint64_t name_hash) const;

    Table bytes_;
    mutable std::vector<Loaded> blocks_;
    mutable std::vector<Slot> slots_;
    mutable std::once_flag ids_once_;
    mutable std::once_flag names_once_;
    mutable Result<> ids_loaded_;
    mutable Result<> names_loaded_;
};

} // namespace diorama::vfs::casc
