// Choosing the file that a user means in an archive.
#pragma once

#include "vfs/shared_files.hpp"

#include <array>

namespace diorama::vfs {

/// Of archives within archives.
constexpr std::size_t deepest_nesting = 4;
/// A member is opened as an archive only if its name ends in one of these.
constexpr auto archive_extensions = std::to_array<std::string_view>(
    {".w3x", ".w3m", ".w3n", ".mpq", ".zip", ".pk4", ".rar", ".7z"});

struct Pick {
    /// From the outermost to the one that holds the file.
    std::vector<Archive> archives;
    Location location;
};

/// `member` may lead through archives within the archive. When it is empty or ends at an archive,
/// the pick is the map that it is, or else the only model there that is no accessory of another.
/// `files` gives the rules.
Result<Pick> pick(Archive archive, std::string_view member, const FileSystem& files,
                  SharedFiles* shared);

} // namespace diorama::vfs
