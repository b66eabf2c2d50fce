#include "inspect/walk.hpp"

#include "core/paths.hpp"
#include "core/text.hpp"
#include "output/receipt.hpp"
#include "platform/disk.hpp"
#include "vfs/casc/storage_layer.hpp"
#include "vfs/installed_game.hpp"
#include "vfs/path.hpp"
#include "vfs/pick.hpp"

#include <algorithm>
#include <set>

namespace diorama::inspect {
namespace {

namespace fs = std::filesystem;

/// Within the archives within one file on disk. Each level can multiply them.
constexpr std::size_t most_deep_archives = 4'096;

/// Such as version control, and what macOS adds to archives.
bool is_hidden(std::string_view name) {
    return name.starts_with('.') || name == "__MACOSX";
}

/// The path up to the end of its first hidden name; empty when it has none.
std::string_view hidden_part(std::string_view path) {
    for (std::size_t start = 0; start < path.size();) {
        const std::size_t end = std::min(path.find('/', start), path.size());
        if (is_hidden(path.substr(start, end - start))) {
            return path.substr(0, end);
        }
        start = end + 1;
    }
    return {};
}

fs::path real_path(const fs::path& path) {
    return platform::real_path(path.empty() ? "." : path);
}

std::string joined(const std::string& folder, const std::string& name) {
    return folder.empty() ? name : folder + '/' + name;
}

void visit_file(const Walk& walk, const FoundFile& file, std::size_t& deep_archives);

void visit_members(const Walk& walk, const FoundFile& file, const vfs::Archive& archive,
                   std::size_t& deep_archives) {
    FoundFile inner{.input = file.input, .fence = file.fence, .archives = file.archives};
    inner.archives.push_back(archive);
    std::set<std::string> hidden;
    const vfs::Conventions& conventions = walk.data.conventions();
    const auto [format, members, lost] = archive->contents();
    if (lost > 0) {
        walk.on_error(file, vfs::cut_off(archive->name(), lost));
    }
    std::map<std::string, std::shared_ptr<const vfs::Layer>, std::less<>> maps; // By their folders.
    for (const vfs::Member& member : members) {
        if (const std::string folder{vfs::folder_of(member.path)};
            conventions.is_map_file(member.path)) {
            maps[folder] = folder.empty() ? archive : vfs::inner_layer(archive, folder);
        }
    }
    for (const vfs::Member& member : members) {
        const auto map = std::make_reverse_iterator(maps.upper_bound(member.path));
        inner.map =
            map != maps.rend() && member.path.starts_with(map->first) ? map->second : nullptr;
        inner.member = joined(file.member, member.path);
        inner.name = joined(file.name, member.path);
        inner.location = {archive, member.path};
        if (const std::string part{hidden_part(member.path)}; !part.empty()) {
            if (hidden.insert(part).second) {
                walk.on_skipped({archive->name_of(part), SkippedFile::Reason::hidden});
            }
        } else if (!walk.is_stopped()) {
            visit_file(walk, inner, deep_archives);
        }
    }
}

void visit_file(const Walk& walk, const FoundFile& file, std::size_t& deep_archives) {
    const bool may_be_archive =
        file.named ||
        std::ranges::count(vfs::archive_extensions, extension_in(file.location.path)) > 0;
    if (may_be_archive && file.archives.size() > 1 && ++deep_archives > most_deep_archives) {
        if (deep_archives == most_deep_archives + 1) {
            walk.on_error(
                file, core::error(
                          "archive-too-deep", {file.location.name()},
                          "too many archives are nested in one file, and the rest are passed over",
                          "unpack the outer ones first"));
        }
        return;
    }
    const Result<vfs::Archive> archive =
        may_be_archive ? vfs::open_if_archive(file.location, walk.data) : nullptr;
    if (!archive) {
        walk.on_error(file, archive.error());
    } else if (*archive == nullptr && may_be_archive && !file.named) {
        walk.on_error(file, vfs::require_archive(archive, file.location.name()).error());
    } else if (*archive == nullptr) {
        walk.on_file(file);
    } else if (file.archives.size() == vfs::deepest_nesting) {
        walk.on_error(file,
                      core::error("archive-too-deep", {file.location.name()},
                                  "archives are nested too deep", "unpack the outer ones first"));
    } else {
        visit_members(walk, file, *archive, deep_archives);
    }
}

void visit_file(const Walk& walk, const FoundFile& file) {
    std::size_t deep_archives = 0;
    visit_file(walk, file, deep_archives);
}

/// Its files are members of the game's folder.
void visit_storage(const Walk& walk, const FoundFile& folder) {
    using vfs::casc::StorageLayer;
    const auto game = vfs::open_storage(
        std::make_shared<vfs::FolderLayer>(core::path_of(folder.input), walk.data.disk_cache()),
        folder.fence.folder.empty() ? vfs::Reach::around : vfs::Reach::inside, walk.data);
    if (!game) {
        walk.on_error(folder, game.error());
        return;
    }
    for (const vfs::Archive& storage : game->archives) {
        if (static_cast<const StorageLayer&>(*storage).naming() ==
            StorageLayer::Naming::ids_alone) {
            walk.on_error(
                folder,
                core::error("no-list-file", {storage->name()},
                            "its files have no names without --listfile, and so are passed over",
                            "pass a list of `id;path` lines as --listfile"));
        } else {
            std::size_t deep_archives = 0;
            visit_members(walk, folder, storage, deep_archives);
        }
    }
}

/// Links are passed over: they could lead out of the folder, or round in a circle.
void visit_folder(const Walk& walk, FoundFile folder) {
    const fs::path path = core::path_of(folder.input);
    if (auto layer = std::make_shared<vfs::FolderLayer>(path, walk.data.disk_cache(), folder.fence);
        !folder.map && walk.data.conventions().map_in(*layer)) {
        folder.root = folder.input;
        folder.fence.loose_files_only = false;
        folder.map = std::move(layer);
    }
    auto [entries, failure] = platform::list_folder(path);
    if (failure) {
        walk.on_error(folder, core::error("file-unreadable", {folder.input}, failure.message()));
    }
    std::ranges::sort(entries, {}, &platform::FolderEntry::name);
    const auto is_build_info = [](const auto& entry) {
        return entry.name == vfs::casc::build_info_name && entry.type == fs::file_type::regular;
    };
    const auto is_data = [](const auto& entry) { return vfs::fold(entry.name) == "data"; };
    if (std::ranges::any_of(entries, is_data) && std::erase_if(entries, is_build_info) > 0) {
        visit_storage(walk, folder);
    }
    for (const auto& [name, type] : entries) {
        FoundFile entry{.input = core::text_of(path / core::path_of(name)),
                        .name = joined(folder.name, name),
                        .root = folder.root,
                        .fence = folder.fence,
                        .map = folder.map};
        const bool is_folder = type == fs::file_type::directory;
        const auto is_entry = [&](const fs::path& other) {
            return platform::is_same_file(core::path_of(entry.input), other);
        };
        if (walk.is_stopped() || (is_folder && std::ranges::any_of(walk.avoid, is_entry))) {
            continue;
        }
        if (is_hidden(name)) {
            if (core::path_of(name).stem() != core::path_of(output::folder_receipt_name)) {
                walk.on_skipped({entry.input, SkippedFile::Reason::hidden});
            }
        } else if (type == fs::file_type::regular) {
            entry.location =
                vfs::FolderLayer::around(core::path_of(entry.input), walk.data, entry.fence);
            visit_file(walk, entry);
        } else if (is_folder) {
            if (folder.fence.loose_files_only) {
                entry.root = entry.input;
                entry.fence = {folder.fence.folder / core::path_of(name)};
            }
            visit_folder(walk, entry);
        } else {
            const bool is_link = type == fs::file_type::symlink;
            walk.on_skipped(
                {entry.input, is_link ? SkippedFile::Reason::link : SkippedFile::Reason::special});
        }
    }
}

/// The real paths of the folders that have a named path in a subfolder. A named file in one of
/// these lies among uploads, as after `batch uploads/*` or with a list from `find`.
std::set<fs::path> folders_of_uploads(std::span<const std::string> paths) {
    std::set<fs::path> folders;
    for (const std::string& path : paths) {
        fs::path folder =
            real_path(platform::is_folder(core::path_of(path)) ? core::path_of(path)
                                                               : core::path_of(path).parent_path());
        while (folder.has_relative_path() && folders.insert(folder.parent_path()).second) {
            folder = folder.parent_path();
        }
    }
    return folders;
}

} // namespace

std::string extension_in(std::string_view path) {
    return core::lower_case(vfs::extension_of(path));
}

std::string stem_in(std::string_view path) {
    path = core::trim(path.substr(path.find_last_of("/\\") + 1));
    return vfs::fold(path.substr(0, path.rfind('.')));
}

void mount_root(const std::string& root, const vfs::Fence& fence, vfs::FileSystem& files) {
    files.confine(fence);
    if (!root.empty() && !files.mount(core::path_of(root), vfs::Reach::inside)) {
        files.mount(
            std::make_shared<vfs::FolderLayer>(core::path_of(root), files.disk_cache(), fence));
    }
}

vfs::FileSystem FoundFile::layers(vfs::FileSystem data) const {
    for (const vfs::Archive& archive : archives) {
        data.mount(archive);
    }
    if (map) {
        // The game looks nowhere else in a map than at the very paths from its top.
        data.confine(fence);
        data.mount(archives.empty() || map != archives.back() ? map : nullptr);
    } else if (archives.empty()) {
        mount_root(root, fence, data);
        // Whatever is wrong with it shows when the file is read.
        static_cast<void>(data.locate(input));
    }
    return data;
}

void Walk::run(std::span<const std::string> paths) const {
    const std::set<fs::path> crowded = isolate ? folders_of_uploads(paths) : std::set<fs::path>{};
    for (const std::string& path : paths) {
        const fs::path whole = core::normal(platform::absolute(core::path_of(path)));
        const std::string name =
            core::text_of((whole.has_filename() ? whole : whole.parent_path()).filename());
        FoundFile top{.input = path, .name = paths.size() > 1 ? name : ""};
        if (platform::is_folder(core::path_of(path))) {
            top.root = isolate ? "" : path;
            top.fence = isolate ? vfs::Fence{real_path(core::path_of(path)), true} : vfs::Fence{};
            visit_folder(*this, top);
            continue;
        }
        if (const fs::path around = real_path(core::path_of(path).parent_path());
            crowded.contains(around)) {
            top.fence = {around, true};
        }
        vfs::FileSystem files = data;
        files.confine(top.fence);
        const Result<vfs::Location> location = files.locate(path);
        const Result<vfs::Archive> archive = location.and_then(
            [&](const vfs::Location& found) { return vfs::open_if_archive(found, data); });
        top.named = true;
        top.name = archive && *archive ? top.name : name;
        if (archive) {
            top.location = *location;
            visit_file(*this, top);
        } else {
            on_error(top, archive.error());
        }
    }
}

} // namespace diorama::inspect
