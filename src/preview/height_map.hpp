// The ground that a request asks for.
#pragma once

#include "diorama/request.hpp"
#include "vfs/file_system.hpp"

namespace diorama::preview {

/// A height map's picture is seen from above, with +X to its right and +Y at its top. Its middle
/// is at the origin, at height zero, so that the model stands on it.
Result<Ground> make_ground(const GroundRequest& request, vfs::FileSystem files);

} // namespace diorama::preview
