// The rules by which a path finds its file in a stack of layers. docs/files.md describes them.
#pragma once

#include "vfs/file_system.hpp"

namespace diorama::vfs {

/// `layers` are topmost first.
std::optional<Location> search(std::span<const std::shared_ptr<const Layer>> layers,
                               const Query& query, const Conventions& conventions, bool prefer_hd);

} // namespace diorama::vfs
