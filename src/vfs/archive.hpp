// Recognising archives and saying what they hold.
#pragma once

#include "vfs/file_system.hpp"

namespace diorama::vfs {

struct Member {
    std::string path;             ///< With '/' between folders. It never leads out of the archive.
    std::uint64_t size = 0;       ///< Unpacked, as the archive states it.
    bool named = true;            ///< False for a made-up name such as "File00000012.mdx".
    bool is_name_guessed = false; ///< It is not Unicode, and the user has named no code page.
};

struct ArchiveContents {
    std::string format;          ///< "mpq", "zip", "rar" or "7z".
    std::vector<Member> members; ///< Sorted by path, without folders.
    std::size_t lost = 0;        ///< Further ones, whose entries went with the end of the file.
};

/// For an archive that has lost some.
Diagnostic cut_off(std::string_view archive, std::size_t lost);

bool is_archive(core::ByteView bytes);

Result<ArchiveContents> list_archive(const File& file, const FileSystem& files);

/// The note for an archive that has a member whose name is guessed.
Diagnostic names_guessed(std::string_view archive);

} // namespace diorama::vfs
