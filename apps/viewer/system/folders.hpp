// The user's own folders. Each is empty when the system names none, and may not exist yet.
#pragma once

#include <filesystem>

namespace diorama::viewer {

std::filesystem::path settings_folder();
std::filesystem::path cache_folder();
/// Where programs offer to save pictures, on a system that has that habit.
std::filesystem::path pictures_folder();

} // namespace diorama::viewer
