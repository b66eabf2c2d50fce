// Taking off or changing the extension of a game path, which may have either slash.
#pragma once

#include <string>
#include <string_view>

namespace diorama::core {

inline std::string_view without_extension(std::string_view path) {
    const std::size_t dot = path.find_last_of("./\\");
    return dot != std::string_view::npos && path[dot] == '.' ? path.substr(0, dot) : path;
}

/// Without its folders either, nor the archive that comes before a colon.
inline std::string_view stem_of(std::string_view path) {
    return without_extension(path.substr(path.find_last_of("/\\:") + 1));
}

/// `ending` takes the place of the dot too.
inline std::string with_ending(std::string_view path, std::string_view ending) {
    return std::string{without_extension(path)}.append(ending);
}

} // namespace diorama::core
