// Game paths, as a building's files spell them.
#pragma once

#include "core/text.hpp"
#include "games/wow/build/project.hpp"

namespace diorama::wow::build {

/// With one `separator` between names, and none at either end.
inline std::string with_separator(std::string_view path, char separator) {
    std::string joined;
    for (const std::string_view name : core::split(path, "/\\")) {
        joined.append(joined.empty() ? 0 : 1, separator).append(name);
    }
    return joined;
}

/// Of the textures that a build makes.
inline std::string_view texture_folder(const Project& project) {
    return project.game_path.empty() ? "Textures" : std::string_view{project.game_path};
}

} // namespace diorama::wow::build
