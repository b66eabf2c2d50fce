// Every file in the files, folders and archives that a user names, in a fixed order.
#pragma once

#include "vfs/archive_layer.hpp"

#include <stop_token>

namespace diorama::tools {

struct Walked {
    std::string input;  ///< A path on disk, or a game path, as FILE would be given.
    std::string member; ///< As --member would be given; empty for a loose file.
    /// Its path within what the user named, after that one's own name if several were named.
    std::string name;
    /// The folder whose files it may use; empty unless it is loose in one that was named.
    std::string root;
    bool named = false;                 ///< The user named this very file.
    std::vector<vfs::Archive> archives; ///< That it lies in, from the outermost.
    vfs::Location location;

    /// The layers that `render` would have for it.
    vfs::FileSystem layers(vfs::FileSystem data) const;
};

struct Walk {
    /// Game paths are sought here.
    const vfs::FileSystem& data;
    bool isolate = false; ///< Each subfolder of a named folder is a root.
    /// A folder that is passed over, such as the one that results go to.
    std::filesystem::path avoid;

    std::function<void(const Walked&)> on_file;
    /// For what cannot be opened. It has no location.
    std::function<void(const Walked&, const Diagnostic&)> on_error;

    std::stop_token stop; ///< Ends it early.

    void run(std::span<const std::string> paths) const;
};

/// In lower case, with its dot.
std::string extension_in(std::string_view path);
/// Its file's name in lower case, up to the last dot.
std::string stem_in(std::string_view path);

enum class Looks { model, texture, sound, other };
/// By its extension alone.
Looks looks_of(std::string_view path);

} // namespace diorama::tools
