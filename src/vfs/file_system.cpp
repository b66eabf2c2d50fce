#include "vfs/file_system.hpp"

#include "vfs/installation.hpp"
#include "vfs/pick.hpp"
#include "vfs/search.hpp"

#include <algorithm>

namespace diorama::vfs {
namespace {

namespace fs = std::filesystem;
using Layers = std::vector<std::shared_ptr<const Layer>>;

bool is_folder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

/// The archive at a path on disk.
Result<Archive> open_archive_at(const fs::path& path, const Limits& limits) {
    std::error_code ignored;
    if (fs::status(path, ignored).type() == fs::file_type::not_found) {
        return core::error("file-missing", {path.native()}, "there is no such folder or archive");
    }
    return open_archive(FolderLayer::around(path), limits);
}

/// A game's archives in patch order, if the folder is an installation, and then its loose files.
Result<Layers> open_folder(const fs::path& path, const Limits& limits) {
    const auto folder = std::make_shared<FolderLayer>(path);
    const auto archives = installed_archives(*folder);
    if (!archives) {
        return archives.error();
    }
    Layers layers;
    for (const std::string& archive_path : *archives) {
        const auto archive = open_archive({folder, archive_path}, limits);
        if (!archive) {
            return archive.error();
        }
        layers.push_back(*archive);
    }
    layers.push_back(folder);
    return layers;
}

} // namespace

const char* to_string(Rule rule) {
    switch (rule) {
    case Rule::exact:
        return "exact";
    case Rule::other_extension:
        return "other_extension";
    case Rule::trailing_path:
        break;
    }
    return "trailing_path";
}

std::string Location::layer_name() const {
    return layer ? layer->name() : std::string{};
}

std::string Location::name() const {
    return layer ? layer->name_of(path) : path;
}

FileSystem::FileSystem(const Limits& limits) : limits_{limits} {}

const Limits& FileSystem::limits() const {
    return limits_;
}

Result<> FileSystem::mount(const fs::path& path) {
    if (is_folder(path)) {
        const auto layers = open_folder(path, limits_);
        if (!layers) {
            return layers.error();
        }
        layers_.insert(layers_.end(), layers->begin(), layers->end());
        return {};
    }
    const auto archive = open_archive_at(path, limits_);
    if (!archive) {
        return archive.error();
    }
    mount(*archive);
    return {};
}

void FileSystem::mount(std::shared_ptr<const Layer> layer) {
    if (layer) {
        layers_.push_back(std::move(layer));
    }
}

Result<> FileSystem::set_map(const fs::path& path) {
    if (path.empty()) {
        map_ = nullptr;
    } else if (is_folder(path)) {
        map_ = std::make_shared<FolderLayer>(path);
    } else if (const auto archive = open_archive_at(path, limits_)) {
        map_ = *archive;
    } else {
        return archive.error();
    }
    return {};
}

void FileSystem::prefer_hd(bool prefer) {
    prefer_hd_ = prefer;
}

Result<Location> FileSystem::locate(std::string_view file) {
    const fs::path path{file};
    std::error_code ignored;
    const fs::file_type type = fs::status(path, ignored).type();
    if (type != fs::file_type::regular) {
        if (auto found = find({file, typed_alternatives(file)})) {
            return *std::move(found);
        }
    }
    if (type == fs::file_type::not_found) {
        const bool has_layers = !stack().empty();
        return core::error("file-missing", {file},
                           has_layers ? "there is no such file on disk or in the data layers"
                                      : "there is no such file");
    }
    if (const auto readable = DiskFile::open(path, std::string{file}); !readable) {
        return readable.error();
    }
    Location location = FolderLayer::around(path);
    // The rest of the tree goes under all that was mounted on purpose.
    if (const auto root = reforged_root_of(*location.layer->on_disk(location.path))) {
        const auto is_root = [&](const auto& layer) { return layer->name() == root->string(); };
        if (std::ranges::none_of(layers_, is_root)) {
            layers_.insert(layers_.begin(), std::make_shared<FolderLayer>(*root));
        }
    }
    raise(location.layer);
    return location;
}

Result<Location> FileSystem::open(std::string_view file, std::string_view member) {
    FileSystem opened = *this; // The folder is mounted only for a file that is no archive.
    auto location = opened.locate(file);
    if (!location) {
        return location;
    }
    const auto archive = open_if_archive(*location, limits_);
    if (!archive) {
        return archive.error();
    }
    if (*archive) {
        const auto picked = pick(*archive, member, limits_, prefer_hd_);
        if (!picked) {
            return picked.error();
        }
        for (const Archive& layer : picked->archives) {
            raise(layer);
        }
        return picked->location;
    }
    if (!member.empty()) {
        return core::caller_error("member-without-archive", location->name(),
                                  "this is not an archive, so it has no members",
                                  "leave out --member");
    }
    *this = std::move(opened);
    return location;
}

std::optional<Location> FileSystem::find(std::string_view path) const {
    return find(Dependency{path});
}

std::optional<Location> FileSystem::find(const Dependency& dependency) const {
    return search(stack(), dependency, prefer_hd_);
}

Result<File> FileSystem::read(const Location& location) const {
    if (!location.layer) {
        return core::error("file-missing", {location.path}, "there is no such file");
    }
    auto bytes = location.layer->read(location.path, limits_);
    if (!bytes) {
        return bytes.error();
    }
    return File{location, location.name(), *std::move(bytes)};
}

std::vector<std::string> FileSystem::layer_names() const {
    std::vector<std::string> names;
    for (const auto& layer : stack()) {
        names.push_back(layer->name());
    }
    return names;
}

Layers FileSystem::stack() const {
    Layers layers(layers_.rbegin(), layers_.rend());
    if (map_) {
        layers.insert(layers.begin(), map_);
    }
    return layers;
}

void FileSystem::raise(std::shared_ptr<const Layer> layer) {
    std::erase_if(layers_, [&](const auto& other) { return other->name() == layer->name(); });
    layers_.push_back(std::move(layer));
}

} // namespace diorama::vfs
