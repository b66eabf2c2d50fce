// Taking a whole MPQ apart and writing one. A member whose name is lost comes through too.
#pragma once

#include "vfs/source_file.hpp"

namespace diorama::vfs {

struct MpqItem {
    /// As it is stored. When it is empty, only `checks` tells it.
    std::string name;
    core::Bytes bytes;
    std::uint64_t checks = 0;
    std::uint16_t locale = 0;
    bool is_listed = true;         ///< In the archive's own list of names.
    std::uint64_t stored_size = 0; ///< In the archive that it came from.
    core::Bytes packed;            ///< What `mpq_pack` makes of its bytes, for writing.
};

struct MpqContents {
    core::Bytes prefix; ///< What comes before the archive, such as a map's own header.
    /// Without the list of names, nor the checksums and the signature, which would no longer hold.
    std::vector<MpqItem> items;
};

/// It fails if any member cannot be read, since that one would be lost.
Result<MpqContents> unpack_mpq(const SourceFile& file, const Limits& limits);

/// Deflated as far as that goes, in sectors of 64 KiB.
core::Bytes mpq_pack(core::ByteView bytes);

/// Of the first version, which Warcraft III reads. Items with the same bytes share them.
core::Bytes write_mpq(const MpqContents& contents);

} // namespace diorama::vfs
