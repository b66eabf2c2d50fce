// Where this system keeps the programs of Windows games.
#pragma once

#include <filesystem>
#include <vector>

namespace diorama::platform {

/// The folders that exist and may hold a game's own folder, the likeliest first. It looks only at
/// known places, and never scans a tree.
std::vector<std::filesystem::path> program_folders();

/// Where the registry of Windows says that a program of this name is installed, wherever that is.
/// The folders may be gone.
std::vector<std::filesystem::path> registered_folders(std::string_view program);

} // namespace diorama::platform
