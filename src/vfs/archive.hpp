// Recognising archives and saying what they hold.
#pragma once

#include "vfs/file_system.hpp"

namespace diorama::vfs {

struct Member {
    std::string path;       ///< With '/' between folders. It never leads out of the archive.
    std::uint64_t size = 0; ///< Unpacked, as the archive states it.
    bool named = true;      ///< False for a made-up name such as "File00000012.mdx".
};

struct ArchiveContents {
    std::string format;          ///< "mpq" or "zip".
    std::vector<Member> members; ///< Sorted by path, without folders.
};

/// Also true of RAR and 7z, which everything that opens archives refuses with advice.
bool is_archive(core::ByteView bytes);

Result<ArchiveContents> list_archive(const File& file, const Limits& limits);

} // namespace diorama::vfs
