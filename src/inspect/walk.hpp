// Every file in the files, folders and archives that a user names, in a fixed order.
#pragma once

#include "inspect/skipped.hpp"
#include "vfs/archive_layer.hpp"

namespace diorama::inspect {

struct FoundFile {
    std::string input;  ///< A path on disk, or a game path, as FILE would be given.
    std::string member; ///< As --member would be given; empty for a loose file.
    /// Its path within what the user named, after that one's own name if several were named.
    std::string name;
    /// A folder whose files it may use besides those of its own; it may be empty.
    std::string root;
    vfs::Fence fence;                   ///< Around its upload, when uploads are isolated.
    bool named = false;                 ///< The user named this very file.
    std::vector<vfs::Archive> archives; ///< That it lies in, from the outermost.
    vfs::Location location;
    std::shared_ptr<const vfs::Layer> map; ///< The Warcraft III map that it lies in, if any.

    /// The layers that `render` would have for it.
    vfs::FileSystem layers(vfs::FileSystem data) const;
};

struct Walk {
    /// Game paths are sought here.
    const vfs::FileSystem& data;
    /// Each subfolder of a named folder is an upload, and so are its loose files together.
    bool isolate = false;
    /// Folders that are passed over without a word, such as the one that results go to.
    std::vector<std::filesystem::path> avoid;

    std::function<void(const FoundFile&)> on_file;
    /// For what cannot be opened. It has no location.
    std::function<void(const FoundFile&, const Diagnostic&)> on_error;

    std::function<bool()> is_stopped = [] { return false; }; ///< Ends it early.
    /// What is in a folder that is passed over is not named again.
    std::function<void(SkippedFile)> on_skipped = [](const SkippedFile&) {};

    void run(std::span<const std::string> paths) const;
};

/// Confines `files` to a `FoundFile::fence`, and mounts its `root` unless that is empty. When an
/// archive in it cannot be opened, which is that archive's own fault, the loose files are mounted
/// alone.
void mount_root(const std::string& root, const vfs::Fence& fence, vfs::FileSystem& files);

/// In lower case, with its dot.
std::string extension_in(std::string_view path);
/// Its file's name in lower case, up to the last dot.
std::string stem_in(std::string_view path);

} // namespace diorama::inspect
