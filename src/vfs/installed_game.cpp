#include "vfs/installed_game.hpp"

#include "core/listing.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "vfs/casc/build_info.hpp"
#include "vfs/path.hpp"
#include "vfs/shared_files.hpp"
#include "vfs/update_layer.hpp"

#include <fmt/core.h>

namespace diorama::vfs {
namespace {

namespace fs = std::filesystem;
using Folder = std::shared_ptr<const FolderLayer>;

Result<> add_archives(const InstalledArchives& installed, const Folder& folder,
                      const FileSystem& files, SharedFiles* shared, std::vector<Archive>& layers) {
    for (const InstalledArchives::Item& item : installed.items) {
        const Location file{folder, item.path};
        const auto archive = require_archive(open_if_archive(file, files, shared), file.name());
        DIORAMA_TRY(archive);
        layers.push_back(item.is_update ? update_layer(*archive, layers, installed.locale)
                                        : *archive);
    }
    return {};
}

} // namespace

Result<InstalledGame> open_installed_game(const Folder& folder, Reach reach,
                                          const FileSystem& files, SharedFiles* shared) {
    const InstalledArchives installed =
        files.conventions().installed_archives(*folder, files.edition().locale);
    Result<InstalledGame> game = open_storage(folder, reach, files);
    if (!game) {
        // Remains of a storage do not keep an older or an extracted game from being read.
        const bool is_extracted =
            std::ranges::any_of(files.roots().classic(), [&](const auto& root) {
                return !root.empty() && folder->has_folder(root);
            });
        if (installed.items.empty() && !is_extracted) {
            return game;
        }
        Diagnostic note = game.error();
        note.severity = Severity::note;
        game = InstalledGame{.notes = {std::move(note)}};
    }
    if (installed.is_locale_chosen) {
        game->notes.push_back({.code = "locale-chosen",
                               .severity = Severity::note,
                               .file = folder->name(),
                               .message = fmt::format("its language {} is read", installed.locale),
                               .advice = "for another that is installed, pass --locale"});
    }
    DIORAMA_TRY(add_archives(installed, folder, files, shared, game->archives));
    return game;
}

bool is_part_of_a_game(std::string_view name) {
    return (name.size() > 2 && name.starts_with('_') && name.ends_with('_')) ||
           core::is_among(name, "data x86 x86_64");
}

bool stands_for(fs::path folder, const fs::path& top) {
    while (folder != top && is_part_of_a_game(fold(core::text_of(folder.filename())))) {
        folder = folder.parent_path();
    }
    return folder == top;
}

bool is_installation(const FolderLayer& folder, const GameLayout& layout) {
    return folder.find(casc::build_info_name) ||
           (layout.installed_archives != nullptr &&
            !layout.installed_archives(folder, {}).items.empty());
}

} // namespace diorama::vfs
