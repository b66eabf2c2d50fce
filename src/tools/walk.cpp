#include "tools/walk.hpp"

#include "core/listing.hpp"
#include "core/text.hpp"
#include "vfs/folder.hpp"
#include "vfs/path.hpp"
#include "vfs/pick.hpp"

#include <algorithm>

namespace diorama::tools {
namespace {

namespace fs = std::filesystem;

using core::is_among;

/// Within the archives within one file on disk. Each level can multiply them.
constexpr std::size_t most_deep_archives = 4'096;

/// Version control, and what macOS adds to archives.
bool is_litter(std::string_view path) {
    return std::ranges::any_of(core::split(path, "/"), [](std::string_view name) {
        return name.starts_with('.') || name == "__MACOSX";
    });
}

std::string joined(const std::string& folder, const std::string& name) {
    return folder.empty() ? name : folder + '/' + name;
}

void visit_file(const Walk& walk, const Walked& file, std::size_t& deep_archives) {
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
        may_be_archive ? vfs::open_if_archive(file.location, walk.data.limits()) : nullptr;
    if (!archive) {
        walk.on_error(file, archive.error());
    } else if (*archive == nullptr) {
        walk.on_file(file);
    } else if (file.archives.size() == vfs::deepest_nesting) {
        walk.on_error(file,
                      core::error("archive-too-deep", {file.location.name()},
                                  "archives are nested too deep", "unpack the outer ones first"));
    } else {
        Walked inner{.input = file.input, .archives = file.archives};
        inner.archives.push_back(*archive);
        for (const vfs::Member& member : (*archive)->contents().members) {
            inner.member = joined(file.member, member.path);
            inner.name = joined(file.name, member.path);
            inner.location = {*archive, member.path};
            if (!is_litter(member.path) && !walk.stop.stop_requested()) {
                visit_file(walk, inner, deep_archives);
            }
        }
    }
}

void visit_file(const Walk& walk, const Walked& file) {
    std::size_t deep_archives = 0;
    visit_file(walk, file, deep_archives);
}

/// Links are passed over: they could lead out of the folder, or round in a circle.
void visit_folder(const Walk& walk, const Walked& folder, bool is_top) {
    std::error_code failure;
    std::vector<std::pair<std::string, fs::file_type>> entries;
    for (fs::directory_iterator next{folder.input, failure};
         !failure && next != fs::directory_iterator{}; next.increment(failure)) {
        entries.emplace_back(next->path().filename(), next->symlink_status(failure).type());
    }
    if (failure) {
        walk.on_error(folder, core::error("file-unreadable", {folder.input}, failure.message()));
    }
    std::ranges::sort(entries);
    for (const auto& [name, type] : entries) {
        Walked entry{.input = fs::path{folder.input} / name,
                     .name = joined(folder.name, name),
                     .root = folder.root};
        if (is_litter(name) || walk.stop.stop_requested()) {
            continue;
        }
        if (type == fs::file_type::regular) {
            entry.location = vfs::FolderLayer::around(entry.input);
            visit_file(walk, entry);
        } else if (type == fs::file_type::directory &&
                   !fs::equivalent(entry.input, walk.avoid, failure)) {
            entry.root = is_top && walk.isolate ? entry.input : entry.root;
            visit_folder(walk, entry, false);
        }
    }
}

} // namespace

std::string extension_in(std::string_view path) {
    return core::lower_case(vfs::extension_of(path));
}

std::string stem_in(std::string_view path) {
    path = core::trim(path.substr(path.find_last_of("/\\") + 1));
    return vfs::fold(path.substr(0, path.rfind('.')));
}

Looks looks_of(std::string_view path) {
    const std::string extension = extension_in(path);
    if (is_among(extension, ".mdx .mdl .m2 .fan .map .glb .gltf .fbx .obj .lwo .ase")) {
        return Looks::model;
    }
    if (is_among(extension, ".blp .dds .tga .png .jpg .jpeg")) {
        return Looks::texture;
    }
    return is_among(extension, ".wav .mp3 .flac .ogg") ? Looks::sound : Looks::other;
}

vfs::FileSystem Walked::layers(vfs::FileSystem data) const {
    for (const vfs::Archive& archive : archives) {
        data.mount(archive);
    }
    if (archives.empty()) {
        // Whatever is wrong with either shows when the file is read.
        static_cast<void>(root.empty() ? Result<>{} : data.mount(root));
        static_cast<void>(data.locate(input));
    }
    return data;
}

void Walk::run(std::span<const std::string> paths) const {
    for (const std::string& path : paths) {
        std::error_code absent;
        const fs::path whole = fs::absolute(path, absent).lexically_normal();
        const std::string name = (whole.has_filename() ? whole : whole.parent_path()).filename();
        Walked top{.input = path, .name = paths.size() > 1 ? name : ""};
        if (fs::is_directory(path, absent)) {
            top.root = path;
            visit_folder(*this, top, true);
            continue;
        }
        const Result<vfs::Location> location = vfs::FileSystem{data}.locate(path);
        const Result<vfs::Archive> archive =
            location ? vfs::open_if_archive(*location, data.limits()) : location.error();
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

} // namespace diorama::tools
