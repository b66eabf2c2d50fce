// The sectors of one MPQ member. StormLib finds members and decompresses sectors, but its own walk
// over them overruns its buffers when a sector table is damaged (version 9.22).
#pragma once

#include "vfs/disk.hpp"

#include <limits>

namespace diorama::vfs {

struct MpqMember {
    std::uint32_t block = 0;  ///< Its index in the block table.
    std::uint64_t offset = 0; ///< In the file.
    std::uint32_t packed_size = 0;
    std::uint32_t size = 0;
    std::uint32_t flags = 0;
    std::uint32_t key = 0; ///< 0 when the name that it comes from is not known.
    std::uint32_t sector_size = 0;
};

/// Unpacks sectors until there are `enough` bytes, or all. Errors call the member `name`.
Result<core::Bytes> unpack(const DiskFile& file, const MpqMember& member, std::string_view name,
                           std::size_t enough = std::numeric_limits<std::size_t>::max());

} // namespace diorama::vfs
