// Telling that a file has changed, without reading it.
#pragma once

#include <filesystem>
#include <string>

namespace diorama::platform {

/// Differs after any write to the file that a path leads to, and when another file takes its
/// place, even one of the same size and modification time. Empty when the path leads nowhere.
std::string change_stamp(const std::filesystem::path& path);

} // namespace diorama::platform
