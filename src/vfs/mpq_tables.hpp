// An MPQ's header, hash table and block table: which member a name means, and where it lies.
#pragma once

#include "vfs/mpq_member.hpp"

#include <optional>

namespace diorama::vfs {

/// The offset of the first MPQ header, which may lie at any multiple of 512.
std::optional<std::size_t> find_mpq_header(core::ByteView bytes);
Result<std::optional<std::size_t>> find_mpq_header(const SourceFile& file);

/// It reads a protected map as Warcraft III does: offsets wrap at 32 bits, a table may be cut off
/// by the end of the file, and entries that lead nowhere are passed over.
class MpqTables {
public:
    static Result<MpqTables> read(const SourceFile& file);

    /// `name` is spelled as it was stored, but in any case. A member for one language is taken
    /// only where there is none for all: the English one, or else that of the lowest number.
    std::optional<MpqMember> find(std::string_view name) const;
    /// By its `MpqMember::block`. Its key is not known.
    std::optional<MpqMember> at(std::size_t block) const;
    std::size_t block_count() const { return blocks_.size(); }

    /// The members whose entries lay past the end of a file that is shorter than its header says.
    std::size_t lost() const { return lost_; }

    /// An entry of the hash table. It holds no name, but only the hashes of one.
    struct Name {
        std::uint64_t checks = 0; ///< Both check hashes.
        std::uint32_t slot = 0;
        std::uint32_t reach = 0; ///< How many slots before it a search may start and still find it.
        std::uint32_t block = 0;
        std::uint16_t locale = 0;
    };
    std::span<const Name> names() const { return names_; }

private:
    std::uint32_t slot_count_ = 0;
    std::size_t lost_ = 0;
    std::vector<Name> names_; ///< Sorted by their checks.
    std::vector<std::optional<MpqMember>> blocks_;
};

} // namespace diorama::vfs
