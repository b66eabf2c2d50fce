#include "vfs/file_system.hpp"

#include "core/listing.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "vfs/folder.hpp"
#include "vfs/path.hpp"
#include "vfs/pick.hpp"
#include "vfs/read_log.hpp"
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

/// A map in an archive's Mod/maps/ has Mod/ as its root.
Location rooted(const Location& member, const Conventions& conventions) {
    const std::string_view game = conventions.root_above(member.path).value_or("");
    if (game.empty()) {
        return member;
    }
    return {inner_layer(member.layer, std::string{game}), member.path.substr(game.size())};
}

/// Enters in the log each place on disk at which a new file would answer the path.
void note_sought(std::string_view path, const Location* from, const Layers& layers, ReadLog& log) {
    const std::string whole = clean(path).text;
    for (const auto& layer : layers) {
        if (const auto* folder = dynamic_cast<const FolderLayer*>(layer.get())) {
            log.add_sought(folder->real_root() / core::path_of(whole));
        }
    }
    const auto* own = from ? dynamic_cast<const FolderLayer*>(from->layer.get()) : nullptr;
    for (std::string_view rest = whole; own != nullptr && !rest.empty();) {
        log.add_sought(own->real_root() / core::path_of(rest));
        log.add_sought(own->real_root() / core::path_of(folder_of(from->path)) /
                       core::path_of(rest));
        rest.remove_prefix(std::min(rest.find('/'), rest.size() - 1) + 1);
    }
}

} // namespace

std::string Location::layer_name() const {
    return layer ? layer->name() : std::string{};
}

std::string Location::name() const {
    return layer ? layer->name_of(path) : path;
}

std::string File::text() const {
    const std::string stored = core::decode_text(bytes);
    return code_page.is_given() ? code_page.to_utf8(stored) : stored;
}

FileSystem::FileSystem(const Conventions& conventions, const Limits& limits)
    : conventions_{&conventions}, limits_{limits}, read_log_{std::make_shared<ReadLog>()} {}

const Limits& FileSystem::limits() const {
    return limits_;
}

std::shared_ptr<DiskCache> FileSystem::disk_cache() const {
    return shared_ ? shared_->disk() : nullptr;
}

Result<Layers> FileSystem::open_packed(const fs::path& path) const {
    std::error_code ignored;
    if (fs::status(path, ignored).type() == fs::file_type::not_found) {
        return core::error("file-missing", {core::text_of(path)},
                           "there is no such folder or archive");
    }
    const auto archive = open_archive(FolderLayer::around(path, *this), *this);
    DIORAMA_TRY(archive);
    return Layers{*archive};
}

Result<Layers> FileSystem::with_packs(const std::shared_ptr<const Layer>& folder) const {
    std::vector<std::string> paths;
    for (const GameLayout& layout : conventions_->layouts()) {
        if (!layout.pack_extension.empty()) {
            std::ranges::move(folder->files_ending("", layout.pack_extension),
                              std::back_inserter(paths));
        }
    }
    std::ranges::sort(paths, {}, fold);
    Layers layers;
    for (const std::string& path : paths) {
        const auto pack = open_if_archive({folder, path}, *this, shared_.get());
        DIORAMA_TRY(pack);
        if (*pack) {
            layers.push_back(*pack);
        }
    }
    layers.push_back(folder);
    return layers;
}

Result<Layers> FileSystem::open_folder(const fs::path& path) const {
    const auto folder = std::make_shared<FolderLayer>(path, disk_cache());
    const auto archives = conventions_->installed_archives(*folder);
    DIORAMA_TRY(archives);
    Result<Layers> layers = with_packs(folder);
    for (std::size_t i = 0; layers && i < archives->size(); ++i) {
        const Location file{folder, (*archives)[i]};
        const auto archive =
            require_archive(open_if_archive(file, *this, shared_.get()), file.name());
        DIORAMA_TRY(archive);
        layers->insert(layers->end() - 1, *archive);
    }
    return layers;
}

Result<> FileSystem::mount(const fs::path& path) {
    const Result<Layers> layers = is_folder(path) ? open_folder(path) : open_packed(path);
    DIORAMA_TRY(layers);
    mounts_.push_back(logged(*layers));
    return {};
}

void FileSystem::mount(std::shared_ptr<const Layer> layer) {
    if (layer) {
        mounts_.push_back(logged({std::move(layer)}));
    }
}

Result<> FileSystem::set_map(const fs::path& path) {
    const Result<Layers> layers =
        path.empty()      ? Layers{}
        : is_folder(path) ? with_packs(std::make_shared<FolderLayer>(path, disk_cache()))
                          : open_packed(path);
    DIORAMA_TRY(layers);
    map_ = logged(*layers);
    return {};
}

void FileSystem::prefer_hd(bool prefer) {
    prefer_hd_ = prefer;
}

Result<Location> FileSystem::locate(std::string_view file) {
    const fs::path path = core::path_of(file);
    std::error_code ignored;
    const fs::file_type type = fs::status(path, ignored).type();
    if (type != fs::file_type::regular) {
        if (shared_) {
            shared_->disk()->real_path(path); // A file that turns up there would win.
        }
        if (auto found = find({file, conventions_->alternatives_to(file)})) {
            return *std::move(found);
        }
    }
    if (type == fs::file_type::not_found) {
        const bool has_layers = !stack().empty();
        return core::error("file-missing", {file},
                           has_layers ? "there is no such file on disk or in the data layers"
                                      : "there is no such file");
    }
    DIORAMA_TRY(SourceFile::open(path, std::string{file}));
    Location location = FolderLayer::around(path, *this, fence_);
    // The rest of the tree goes under all that was mounted on purpose.
    if (const auto root = conventions_->extracted_root(*location.layer->on_disk(location.path));
        root && !fence_.loose_files_only && is_under(fence_.folder, *root)) {
        const auto is_root = [&](const auto& layer) {
            return layer->name() == core::text_of(*root);
        };
        if (std::ranges::none_of(stack(), is_root)) {
            mounts_.insert(mounts_.begin(),
                           Layers{std::make_shared<FolderLayer>(*root, disk_cache())});
        }
    }
    DIORAMA_TRY(raise_around(location));
    return location;
}

Result<Location> FileSystem::open(std::string_view file, std::string_view member) {
    FileSystem opened = *this; // The folder is mounted only for a file that is no archive.
    auto location = opened.locate(file);
    if (!location) {
        return location;
    }
    const auto archive = open_if_archive(*location, *this, shared_.get());
    DIORAMA_TRY(archive);
    if (*archive) {
        const auto picked = pick(*archive, member, *this, shared_.get());
        DIORAMA_TRY(picked);
        for (const Archive& layer : picked->archives) {
            raise({layer});
        }
        Location inside = rooted(picked->location, *conventions_);
        DIORAMA_TRY(raise_around(inside));
        return inside;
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
    return find(Query{path});
}

std::optional<Location> FileSystem::find(const Query& query) const {
    std::optional<Location> found = search(stack(), query, *this);
    // Only a picture can be both what a command makes and what its input lacks.
    if (core::is_among(fold(extension_of(clean(query.path).text)), ".png .jpg .jpeg")) {
        note_sought(code_page_.to_utf8(query.path), query.from, stack(), *read_log_);
    }
    if (watcher_) {
        watcher_(query.path, found);
    }
    return found;
}

std::vector<std::vector<Location>> FileSystem::list(std::string_view folder) const {
    std::vector<Layers> mounts = mounts_;
    mounts.push_back(map_);
    std::vector<std::vector<Location>> lists;
    std::set<std::string> seen;
    for (auto mount = mounts.rbegin(); mount != mounts.rend(); ++mount) {
        std::map<std::string, Location> files;
        for (auto layer = mount->rbegin(); layer != mount->rend(); ++layer) {
            for (const std::string& path : (*layer)->files_in(fold(folder))) {
                if (const auto [name, is_new] = seen.insert(fold(path)); is_new) {
                    files[*name] = {*layer, path};
                }
            }
        }
        lists.emplace_back();
        for (auto& [name, location] : files) {
            lists.back().push_back(std::move(location));
        }
    }
    return lists;
}

Result<File> FileSystem::read(const Location& location) const {
    if (!location.layer) {
        return core::error("file-missing", {location.path}, "there is no such file");
    }
    if (watcher_) {
        watcher_(location.path, location);
    }
    if (const std::optional<fs::path> file = location.layer->on_disk(location.path)) {
        read_log_->add(*file);
    }
    auto bytes = location.layer->read(location.path, limits_);
    DIORAMA_TRY(bytes);
    return File{location, location.name(), *std::move(bytes), code_page_};
}

std::vector<std::string> FileSystem::layer_names() const {
    std::vector<std::string> names;
    for (const auto& layer : stack()) {
        names.push_back(layer->name());
    }
    return names;
}

Layers FileSystem::stack() const {
    Layers layers(map_.rbegin(), map_.rend());
    for (auto mount = mounts_.rbegin(); mount != mounts_.rend(); ++mount) {
        layers.insert(layers.end(), mount->rbegin(), mount->rend());
    }
    return layers;
}

Layers FileSystem::logged(Layers layers) const {
    for (const auto& layer : layers) {
        read_log_->add(layer->archive_file());
    }
    return layers;
}

void FileSystem::raise(Layers mount) {
    for (Layers& lower : mounts_) {
        std::erase_if(lower, [&](const auto& layer) {
            return std::ranges::count(mount, layer->name(), &Layer::name) > 0;
        });
    }
    std::erase(mounts_, Layers{});
    mounts_.push_back(logged(std::move(mount)));
}

Result<> FileSystem::raise_around(const Location& file) {
    Result<Layers> layers =
        conventions_->root_above(file.path) ? with_packs(file.layer) : Layers{file.layer};
    DIORAMA_TRY(layers);
    raise(*std::move(layers));
    return {};
}

} // namespace diorama::vfs
