// A look at an LWO file before Assimp gets it.
#pragma once

#include "vfs/file_system.hpp"

namespace diorama::importing {

/// Refuses a UV that is given for a corner which its polygon lacks: Assimp 5.2 aborts on that.
Result<> check_lwo(const vfs::File& file);

} // namespace diorama::importing
