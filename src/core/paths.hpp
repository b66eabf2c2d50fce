// The one way between a path on disk and its text. Text is UTF-8 on every system, where the
// standard library's own conversions use a code page on Windows. On POSIX any bytes pass unchanged.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace diorama::core {

/// On Windows, text that is not UTF-8 is read as `to_utf8` reads it.
std::filesystem::path path_of(std::string_view text);

/// With '/' between folders.
std::string text_of(const std::filesystem::path& path);

/// Without "." and, where the text allows, "..". Unlike `lexically_normal`, it keeps the two
/// slashes that start the name of a network share on Windows.
std::filesystem::path normal(const std::filesystem::path& path);

/// The way from `folder` to `path`, both absolute and normal. To another drive it is `path` itself.
std::filesystem::path relative(const std::filesystem::path& path,
                               const std::filesystem::path& folder);

/// Where such a way leads from `folder`.
std::filesystem::path resolved(const std::filesystem::path& way,
                               const std::filesystem::path& folder);

} // namespace diorama::core
