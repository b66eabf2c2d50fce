#include "vfs/file_system.hpp"

#include "core/listing.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "platform/disk.hpp"
#include "vfs/aliases.hpp"
#include "vfs/folder.hpp"
#include "vfs/path.hpp"
#include "vfs/pick.hpp"
#include "vfs/read_log.hpp"
#include "vfs/search.hpp"

#include <algorithm>

namespace diorama::vfs {
namespace {

namespace fs = std::filesystem;

/// A map in an archive's Mod/maps/ has Mod/ as its root.
Location rooted(const Location& member, const Conventions& conventions) {
    const std::string_view game = conventions.is_map_file(member.path)
                                      ? folder_of(member.path)
                                      : conventions.root_above(member.path).value_or("");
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
    std::string stored = core::decode_text(bytes);
    if (!code_page.is_given() || core::is_ascii(stored)) {
        return stored;
    }
    // Line by line, since a file that two editors have saved may be in both encodings.
    std::string text;
    for (std::string_view rest = stored; !rest.empty();) {
        const std::string_view line =
            rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
        text += code_page.to_utf8(line);
        rest.remove_prefix(line.size());
    }
    return text;
}

FileSystem::FileSystem(const Conventions& conventions, const Limits& limits)
    : conventions_{&conventions}, limits_{limits}, read_log_{std::make_shared<ReadLog>()} {
    follow_tileset();
}

const Limits& FileSystem::limits() const {
    return limits_;
}

std::shared_ptr<DiskCache> FileSystem::disk_cache() const {
    return shared_ ? shared_->disk() : nullptr;
}

void FileSystem::prefer_hd(bool prefer) {
    prefer_hd_ = prefer;
}

Result<Location> FileSystem::locate(std::string_view file) {
    const fs::path path = core::path_of(file);
    const fs::file_type type = platform::status_of(path).type;
    if (const auto map = type == fs::file_type::directory
                             ? conventions_->map_in(FolderLayer{path, disk_cache(), fence_})
                             : std::nullopt) {
        return locate(core::text_of(path / core::path_of(*map)));
    }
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
            const Layers tree{std::make_shared<FolderLayer>(*root, disk_cache(), fence_)};
            mounts_.insert(mounts_.begin(), tree);
            adopt(tree);
        }
    }
    DIORAMA_TRY(raise_around(location));
    return location;
}

Result<Location> FileSystem::open_in_game(const fs::path& folder, std::string_view member) {
    const Result<Layers> game =
        open_folder(folder, fence_.folder.empty() ? Reach::around : Reach::inside);
    DIORAMA_TRY(game);
    raise(*game);
    if (conventions_->map_in(*game->back())) {
        const std::optional<Location> found =
            search({&game->back(), 1}, {member, conventions_->alternatives_to(member)}, *this);
        return found ? Result<Location>{*found}
                     : core::error("member-missing", {core::text_of(folder)},
                                   "the map has no file '" + core::to_utf8(member) + "'");
    }
    Result<Pick> picked = core::caller_error(
        "member-without-archive", core::text_of(folder),
        "this folder is not that of an installed game, so it has no members", "leave out --member");
    for (auto layer = game->rbegin(); layer != game->rend(); ++layer) {
        if (const auto archive = std::dynamic_pointer_cast<const ArchiveLayer>(*layer)) {
            picked = pick(archive, member, *this, shared_.get());
            if (picked || picked.error().code != "member-missing" ||
                archive->removes(clean(member).text)) {
                break;
            }
        }
    }
    DIORAMA_TRY(picked);
    for (const Archive& inner : std::span{picked->archives}.subspan(1)) {
        raise({inner});
    }
    return picked->location;
}

Result<Location> FileSystem::open(std::string_view file, std::string_view member) {
    FileSystem opened = *this; // The folder is mounted only for a file that is no archive.
    if (!member.empty() && platform::is_folder(core::path_of(file))) {
        Result<Location> inside = opened.open_in_game(core::path_of(file), member);
        if (inside) {
            *this = std::move(opened);
        }
        return inside;
    }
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
    // An alias is surer than a guess from the end of a path.
    for (auto aliases = aliases_.rbegin();
         (!found || found->rule == MatchRule::trailing_path) && aliases != aliases_.rend();
         ++aliases) {
        Query other = query;
        other.path = (*aliases)->target_of(query);
        if (auto target = other.path.empty() ? std::nullopt : search(stack(), other, *this)) {
            found = std::move(target);
        }
    }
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

} // namespace diorama::vfs
