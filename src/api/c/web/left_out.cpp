// Takes the place of vfs/solid_archive.cpp and vfs/installed_storage.cpp in the player, which so
// does without libarchive and the reader of CASC.
#include "vfs/casc/build_info.hpp"
#include "vfs/installed_game.hpp"

namespace diorama::vfs {

// NOLINTNEXTLINE(performance-unnecessary-value-param): as the header has it.
Result<Archive> open_solid(const SourceFile& file, std::string format,
                           const FileSystem& /*files*/) {
    return core::error("archive-unsupported", {file.name()},
                       "the player does not read " + format + " archives",
                       "pack its files as a ZIP");
}

Result<InstalledGame> open_storage(const std::shared_ptr<const FolderLayer>& folder,
                                   Reach /*reach*/, const FileSystem& /*files*/) {
    if (!folder->find(casc::build_info_name)) {
        return InstalledGame{};
    }
    return core::error("archive-unsupported", {folder->name()},
                       "the player does not read a game's CASC storage",
                       "take out what it needs with `diorama extract`");
}

} // namespace diorama::vfs
