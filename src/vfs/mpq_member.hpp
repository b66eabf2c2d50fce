// The sectors of one MPQ member. StormLib only decompresses them: it can open nothing but files on
// disk, and its own walk overruns its buffers when a sector table is damaged (version 9.22).
#pragma once

#include "vfs/source_file.hpp"

#include <limits>

namespace diorama::vfs {

struct MpqMember {
    std::uint32_t block = 0;         ///< Its index in the block table.
    std::uint64_t offset = 0;        ///< In the file.
    std::uint32_t stored_offset = 0; ///< As the block table has it.
    std::uint32_t packed_size = 0;
    std::uint32_t size = 0;
    std::uint32_t flags = 0;
    std::uint32_t key = 0; ///< 0 when the name that it comes from is not known.
    std::uint32_t sector_size = 0;

    /// It holds nothing, and says that a patch removes the file.
    bool is_delete_marker() const { return (flags & 0x0200'0000) != 0; }
    /// It holds a patch, and `size` is that of the file that the patch makes.
    bool is_patch() const { return (flags & 0x0010'0000) != 0; }
};

/// For bytes that begin with a mask of their methods. Returns the size of the result; 0 for damage.
std::size_t mpq_decompress(core::Bytes& packed, std::span<std::uint8_t> into);

/// For a member that is a patch: the patch's own bytes, as an ordinary member.
Result<MpqMember> patch_within(const SourceFile& file, MpqMember member, std::string_view name);

/// Unpacks sectors until there are `enough` bytes, or all. Errors call the member `name`.
Result<core::Bytes> unpack(const SourceFile& file, const MpqMember& member, std::string_view name,
                           std::size_t enough = std::numeric_limits<std::size_t>::max());

} // namespace diorama::vfs
