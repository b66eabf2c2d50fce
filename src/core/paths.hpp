// The one way between a path on disk and its text. Text is UTF-8 on every system, where the
// standard library's own conversions use a code page on Windows. On POSIX any bytes pass unchanged.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace diorama::core {

inline std::filesystem::path path_of(std::string_view text) {
    return std::u8string{text.begin(), text.end()};
}

/// With '/' between folders.
inline std::string text_of(const std::filesystem::path& path) {
#ifdef _WIN32
    const std::u8string text = path.generic_u8string();
#else
    const std::u8string text = path.u8string(); // The generic form would drop doubled slashes.
#endif
    return {text.begin(), text.end()};
}

} // namespace diorama::core
