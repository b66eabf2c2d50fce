// What a RAR's own headers say against reading it. libarchive 3.6 overlooks these things: it gives
// cipher text for a locked member, and leaves out a member that began in another volume.
#pragma once

#include "vfs/source_file.hpp"

namespace diorama::vfs {

/// Refuses an archive that is locked, or is one volume of several. Damage is left to libarchive.
Result<> check_rar(const SourceFile& file);

Diagnostic locked_archive(std::string_view name);

} // namespace diorama::vfs
