// All the files that it takes to play one, for whoever must fetch or copy them.
#pragma once

#include "vfs/file_system.hpp"

namespace diorama::inspect {

struct Need {
    std::string path; ///< As it was asked for, in UTF-8 and with '/' between folders.
    DependencyKind kind = DependencyKind::companion;
    std::optional<vfs::Location> found;
    bool is_optional = false; ///< It is only looked for, as a game's table or a side file is.
    std::string from;         ///< The name of the first file that asks for it.
};

/// Each path once, through the models that it names however deep, and with the tables and side
/// files that are read if they are there. It decodes no texture. What cannot be parsed needs
/// nothing.
std::vector<Need> needs_of(vfs::File file, vfs::FileSystem layers);

} // namespace diorama::inspect
