// Where this system keeps the programs of Windows games.
#pragma once

#include <filesystem>
#include <vector>

namespace diorama::platform {

/// The folders that exist and may hold a game's own folder, the likeliest first. It looks only at
/// known places, and never scans a tree.
std::vector<std::filesystem::path> program_folders();

} // namespace diorama::platform
