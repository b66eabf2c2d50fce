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
    for (const std::filesystem::path& programs : platform::program_folders()) {
        for (const vfs::GameLayout* layout : wanted) {
            for (const auto& entry : disk->entries(programs, vfs::fold(layout->folder_name))) {
                const std::filesystem::path path = programs / core::path_of(entry.name);
                const vfs::FolderLayer folder{path, disk};
                if (vfs::is_installation(folder, *layout) &&
                    seen.insert(folder.real_root()).second) {
                    found.push_back({std::string{layout->folder_name}, path});
                }
            }
        }
    }
    return found;
}

} // namespace diorama
