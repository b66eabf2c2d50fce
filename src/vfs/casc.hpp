// CASC storage, in which Blizzard's current games keep their files.
#pragma once

#include "vfs/folder.hpp"

namespace diorama::vfs {

/// For a folder that holds such storage, the error that says how to extract it.
Result<> refuse_casc(const FolderLayer& folder);

} // namespace diorama::vfs
