// From text to words, with directives obeyed, macros expanded and neighbouring strings joined.
#pragma once

#include "games/idtech/script/macros.hpp"

namespace diorama::vfs {
struct File;
class FileSystem;
} // namespace diorama::vfs

namespace diorama::idtech::script {

/// Those that the games' own definitions would give.
Macros built_in_macros();

/// Reads the game's definitions, when they are mounted, and then the file. Adds to `sources` each
/// file that it reads.
Words preprocess(const vfs::File& file, const vfs::FileSystem& files, std::vector<Source>& sources,
                 Macros& macros, Findings& findings);

/// For text that comes from no file, and may include none.
Words preprocess(std::string_view text, Macros macros, Findings& findings);

} // namespace diorama::idtech::script
