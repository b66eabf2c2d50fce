// The rules by which a path finds its file in a stack of layers. docs/files.md describes them.
#pragma once

#include "vfs/file_system.hpp"

namespace diorama::vfs {

/// `layers` are topmost first. `files` gives the conventions, the code page and the choice of art.
std::optional<Location> search(std::span<const std::shared_ptr<const Layer>> layers,
                               const Query& query, const FileSystem& files);

/// What a user can do about a path that was not found where it leads; empty when nothing is known.
std::string advice_for(std::string_view path, const Location* from, const FileSystem& files);

} // namespace diorama::vfs
