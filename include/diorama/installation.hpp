// Finding the games that are installed on this machine.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

struct Installation {
    std::string game;             ///< Such as "Warcraft III".
    std::filesystem::path folder; ///< What `Files::mount` takes.
};

/// The installations in the usual places, the likeliest first. With the name of a `file`, only
/// those of the game that such a file belongs to. It looks at the disk each time, and mounts
/// nothing.
std::vector<Installation> find_installations(std::string_view file = {});

} // namespace diorama
