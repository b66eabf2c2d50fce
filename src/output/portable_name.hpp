// Names that every system can give to a file.
#pragma once

#include "diorama/result.hpp"

#include <filesystem>
#include <string>

namespace diorama::output {

/// One part of a path, with '_' for each character that Windows forbids or drops, and before a name
/// that it takes for a device. It is the same on every system, so that results can be copied to
/// any.
std::string portable_name(std::string name);

/// On Windows, refuses a path whose new parts are not such names: they would lead to a device, or
/// to a hidden stream of another file.
Result<> check_name(const std::filesystem::path& path);

/// The same for each part of a path from an archive, which then leads nowhere but down.
std::string portable_path(std::string_view name);

/// For a clean path that must keep its spelling. One such as "C:a.blp", which on Windows would lead
/// to a drive, is made portable.
std::filesystem::path below(const std::filesystem::path& folder, std::string_view name);

} // namespace diorama::output
