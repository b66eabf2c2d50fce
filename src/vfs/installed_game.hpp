// The folder of an installed game as layers: its CASC storage, or its archives in patch order.
#pragma once

#include "vfs/archive_layer.hpp"
#include "vfs/folder.hpp"

namespace diorama::vfs {

struct InstalledGame {
    std::vector<Archive> archives; ///< From the lowest. Any other folder has none.
    std::vector<Diagnostic> notes; ///< Of what was chosen for the user, or passed over.
};

/// `files` gives the conventions and the edition. `shared` may be null.
Result<InstalledGame> open_installed_game(const std::shared_ptr<const FolderLayer>& folder,
                                          Reach reach, const FileSystem& files,
                                          SharedFiles* shared);

/// The same for the storage alone.
Result<InstalledGame> open_storage(const std::shared_ptr<const FolderLayer>& folder, Reach reach,
                                   const FileSystem& files);

/// By a subfolder's folded name. Others, such as one of a user's models, are only folders.
bool is_part_of_a_game(std::string_view name);

/// Whether to mount a folder is to mount the installation at `top`. Both are real paths.
bool stands_for(std::filesystem::path folder, const std::filesystem::path& top);

/// It opens nothing.
bool is_installation(const FolderLayer& folder, const GameLayout& layout);

} // namespace diorama::vfs
