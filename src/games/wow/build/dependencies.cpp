#include "games/wow/build/dependencies.hpp"

#include "api/input.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "games/wow/play/paths.hpp"
#include "output/portable_name.hpp"
#include "platform/disk.hpp"
#include "vfs/path.hpp"

#include <algorithm>

namespace diorama::wow {
namespace {

namespace fs = std::filesystem;

/// Where it lies from the source. A texture that lacks some of its folders there gets them.
fs::path place_of_copy(const NeededFile& needed, const vfs::Location& source,
                       const BuildingFiles& files) {
    const std::string_view folder = vfs::folder_of(source.path);
    const std::string& found = needed.found->path;
    const std::string near =
        vfs::clean(found.substr(found.starts_with(folder) ? folder.size() : 0)).text;
    const vfs::CleanPath whole = vfs::clean(needed.path);
    const std::string_view its_folder = vfs::folder_of(whole.text);
    const bool lacks_folders =
        needed.kind == DependencyKind::texture && !whole.escaped &&
        vfs::fold(its_folder).ends_with('/' + vfs::fold(vfs::folder_of(near)));
    return lacks_folders
               ? files.place_for(core::path_of(its_folder) / core::path_of(vfs::file_name_of(near)))
               : output::below(core::path_of(files.root()).parent_path(), near);
}

Result<> add_copy(const vfs::Location& location, const fs::path& target, asset::Loader& loader,
                  BuildingFiles& files) {
    const Result<vfs::File> file = loader.files().read(location);
    if (!file) {
        loader.warnings().add(core::as_warning(file.error()));
    }
    return !file || platform::is_same_file(core::path_of(file->name), target) ||
                   files.has_added(target)
               ? Result<>{}
               : files.add_copy(target, file->bytes);
}

} // namespace

Result<> add_dependencies(const wmo::Root& root, const LightSources& lights,
                          const vfs::Location& source, const InputRequest& input,
                          asset::Loader& loader, BuildingFiles& files) {
    std::string no_file;
    const Result<Files> data = api::mount_data(input, no_file);
    if (!data) {
        return {};
    }
    std::set<std::string> seen;
    for (const NeededFile& needed : files_needed(root, source, lights, loader)) {
        const std::optional<vfs::Location>& found = needed.found;
        if (!found || found->layer != source.layer || !seen.insert(found->path).second) {
            continue;
        }
        const std::optional<vfs::Location> shared = data->system().find(found->path);
        const bool is_shared = shared && (shared->name() == found->name() ||
                                          platform::is_same_file(core::path_of(shared->name()),
                                                                 core::path_of(found->name())));
        // An earlier copy would hide the shared file, so it is kept current.
        if (const fs::path target = place_of_copy(needed, source, files);
            !is_shared || files.has_written(target)) {
            DIORAMA_TRY(add_copy(*found, target, loader, files));
        }
    }
    return {};
}

} // namespace diorama::wow
