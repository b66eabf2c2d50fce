#include "diorama/installation.hpp"

#include "api/games.hpp"
#include "core/paths.hpp"
#include "platform/program_folders.hpp"
#include "vfs/installed_game.hpp"
#include "vfs/path.hpp"

#include <algorithm>

namespace diorama {
namespace {

bool is_of_game(std::string_view file, const asset::Game& game) {
    const std::string extension = vfs::fold(vfs::extension_of(file));
    return std::ranges::any_of(game.formats, [&](const asset::Format& format) {
        return std::ranges::count(format.extensions, extension, &vfs::Extension::text) > 0;
    });
}

} // namespace

std::vector<Installation> find_installations(std::string_view file) {
    std::vector<const vfs::GameLayout*> wanted;
    for (const asset::Game& game : api::games().all()) {
        if (!game.layout.folder_name.empty() && (file.empty() || is_of_game(file, game))) {
            wanted.push_back(&game.layout);
        }
    }
    std::vector<Installation> found;
    if (wanted.empty()) {
        return found;
    }
    const auto disk = std::make_shared<vfs::DiskCache>();
    std::set<std::filesystem::path> seen;
    const auto look_at = [&](const std::filesystem::path& path, const vfs::GameLayout& layout) {
        const vfs::FolderLayer folder{path, disk};
        const bool is_game = vfs::is_installation(folder, layout);
        if (is_game && seen.insert(folder.real_root()).second) {
            found.push_back({std::string{layout.folder_name}, path});
        }
        return is_game;
    };
    for (const vfs::GameLayout* layout : wanted) {
        for (const std::filesystem::path& path :
             platform::registered_folders(layout->folder_name)) {
            // An installer may name the folder of one edition, such as _retail_, within the game's.
            if (!look_at(path, *layout)) {
                look_at(path.parent_path(), *layout);
            }
        }
    }
    for (const std::filesystem::path& programs : platform::program_folders()) {
        for (const vfs::GameLayout* layout : wanted) {
            for (const auto& entry : disk->entries(programs, vfs::fold(layout->folder_name))) {
                look_at(programs / core::path_of(entry.name), *layout);
            }
        }
    }
    return found;
}

} // namespace diorama
