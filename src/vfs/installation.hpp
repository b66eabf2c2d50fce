// What the folder of an installed game holds.
#pragma once

#include "vfs/folder.hpp"

namespace diorama::vfs {

/// The paths of the game's archives in the folder, from the lowest to the last patch; none when
/// it is an ordinary folder. A CASC installation is an error that says how to extract it.
Result<std::vector<std::string>> installed_archives(const FolderLayer& folder);

/// The root of the extracted Reforged tree that a file lies in, if it lies in one.
std::optional<std::filesystem::path> reforged_root_of(const std::filesystem::path& real_file);

} // namespace diorama::vfs
