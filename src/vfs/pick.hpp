// Choosing the file that a user means in an archive.
#pragma once

#include "vfs/archive_layer.hpp"

namespace diorama::vfs {

struct Pick {
    /// From the outermost to the one that holds the file.
    std::vector<Archive> archives;
    Location location;
};

/// `member` may lead through archives within the archive. When it is empty or ends at an archive,
/// the pick is the only model there that is not a portrait.
Result<Pick> pick(Archive archive, std::string_view member, const Limits& limits, bool prefer_hd);

} // namespace diorama::vfs
