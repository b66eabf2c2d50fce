// The half of FileSystem that changes its stack of layers.
#include "core/limits.hpp"
#include "core/paths.hpp"
#include "core/sizes.hpp"
#include "core/try.hpp"
#include "platform/disk.hpp"
#include "vfs/aliases.hpp"
#include "vfs/casc/storage_layer.hpp"
#include "vfs/installed_game.hpp"
#include "vfs/locales.hpp"
#include "vfs/path.hpp"
#include "vfs/read_log.hpp"
#include "vfs/search.hpp"
#include "vfs/shared_files.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::vfs {
namespace {

namespace fs = std::filesystem;

template <class Kind>
const Kind* as(const std::shared_ptr<const Layer>& layer) {
    return dynamic_cast<const Kind*>(layer.get());
}

/// Mounting asks nothing of a host's layers, nor of a storage that would index its names to answer.
bool may_be_asked(const std::shared_ptr<const Layer>& layer) {
    if (const auto* storage = as<casc::StorageLayer>(layer)) {
        return storage->naming() == casc::StorageLayer::Naming::paths;
    }
    return as<ArchiveLayer>(layer) != nullptr || as<FolderLayer>(layer) != nullptr;
}

/// The one that its launcher states is only the likeliest.
std::string installed_locale_of(const casc::StorageLayer& storage, const GameLayout& layout) {
    std::vector<std::string_view> locales{storage.stated_locale()};
    locales.insert(locales.end(), known_locales.begin(), known_locales.end());
    const auto found = std::ranges::find_if(locales, [&](std::string_view locale) {
        return !locale.empty() && layout.has_locale(storage, locale);
    });
    return std::string{found == locales.end() ? locales.front() : *found};
}

} // namespace

void FileSystem::set_edition(Edition edition) {
    edition_ = std::move(edition);
    follow_tileset();
}

Result<std::shared_ptr<const LazyListFile>> FileSystem::open_list_file(const Location& file) const {
    const Result<SourceFile> source = file.layer->open(file.path, limits_);
    DIORAMA_TRY(source);
    if (source->size() > limits_.file_bytes) {
        return core::over_limit(file.name(), limits_, &Limits::file_bytes,
                                core::to_size(source->size()));
    }
    read_log_->add(source->path());
    return std::make_shared<const LazyListFile>(*source);
}

Result<Layers> FileSystem::open_packed(const fs::path& path) const {
    if (platform::status_of(path).type == fs::file_type::not_found) {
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

Result<Layers> FileSystem::open_folder(const fs::path& path, Reach reach) {
    const auto folder = std::make_shared<const FolderLayer>(path, disk_cache(), fence_);
    const Result<InstalledGame> game = open_installed_game(folder, reach, *this, shared_.get());
    DIORAMA_TRY(game);
    Result<Layers> layers = with_packs(folder);
    DIORAMA_TRY(layers);
    layers->insert(layers->end() - 1, game->archives.begin(), game->archives.end());
    for (const Diagnostic& note : game->notes) {
        add_note(note);
    }
    return layers;
}

Result<> FileSystem::mount(const fs::path& path, Reach reach) {
    const Result<Layers> layers =
        platform::is_folder(path) ? open_folder(path, reach) : open_packed(path);
    DIORAMA_TRY(layers);
    mounts_.push_back(*layers);
    adopt(*layers);
    return {};
}

void FileSystem::mount(std::shared_ptr<const Layer> layer) {
    if (layer) {
        const Layers layers{std::move(layer)};
        mounts_.push_back(layers);
        adopt(layers);
    }
}

Result<> FileSystem::set_map(const fs::path& path) {
    const Result<Layers> layers =
        path.empty()                ? Layers{}
        : platform::is_folder(path) ? with_packs(std::make_shared<FolderLayer>(path, disk_cache()))
                                    : open_packed(path);
    DIORAMA_TRY(layers);
    map_ = *layers;
    adopt(*layers);
    return {};
}

void FileSystem::raise(const Layers& mount) {
    for (Layers& lower : mounts_) {
        std::erase_if(lower, [&](const auto& layer) {
            return std::ranges::count(mount, layer->name(), &Layer::name) > 0;
        });
    }
    std::erase(mounts_, Layers{});
    mounts_.push_back(mount);
    adopt(mount);
}

Result<> FileSystem::raise_around(const Location& file) {
    const Result<Layers> layers =
        conventions_->root_above(file.path) ? with_packs(file.layer) : Layers{file.layer};
    DIORAMA_TRY(layers);
    raise(*layers);
    return {};
}

void FileSystem::adopt(const Layers& layers) {
    for (const auto& layer : layers) {
        for (const fs::path& file : layer->disk_files()) {
            read_log_->add(file);
        }
        const auto* storage = as<casc::StorageLayer>(layer);
        // Only the game has aliases, in its storage or in a folder that was extracted from that.
        if (!may_be_asked(layer) || (storage == nullptr && as<FolderLayer>(layer) == nullptr)) {
            continue;
        }
        for (const GameLayout& layout : conventions_->layouts()) {
            if (storage != nullptr && layout.has_locale != nullptr) {
                installed_locale_ = installed_locale_of(*storage, layout);
                if (!edition_.locale.empty() && !layout.has_locale(*storage, edition_.locale)) {
                    add_note({.code = "locale-chosen",
                              .severity = Severity::note,
                              .file = layer->name(),
                              .message = fmt::format("the language {} is not installed",
                                                     edition_.locale)});
                }
            }
            if (const auto file = layout.aliases_file.empty()
                                      ? std::nullopt
                                      : search({&layer, 1}, {layout.aliases_file}, *this)) {
                read_log_->add(layer->on_disk(file->path).value_or(""));
                aliases_.push_back(std::make_shared<Aliases>(*file, limits_));
            }
        }
    }
    follow_tileset();
}

void FileSystem::follow_tileset() {
    Overlays overlays{locales_to_try(edition_.locale, installed_locale_), edition_.tileset};
    const Layers layers = stack();
    for (const GameLayout& layout : conventions_->layouts()) {
        if (layout.tileset_of == nullptr) {
            continue;
        }
        const Layer* map = nullptr;
        // A map that is mounted alone has no game to take a tileset from.
        for (std::size_t i = 0; overlays.tileset == 0 && layers.size() > 1 && i < layers.size();
             ++i) {
            map = layers[i].get();
            overlays.tileset = may_be_asked(layers[i]) ? layout.tileset_of(*map, limits_) : '\0';
        }
        mount_tileset_archive(overlays.tileset, layout.tileset_extension, map);
    }
    if (!roots_ || overlays != overlays_) {
        roots_ = std::make_shared<SearchRoots>(conventions_->roots(overlays));
        overlays_ = std::move(overlays);
    }
}

void FileSystem::mount_tileset_archive(char letter, std::string_view extension, const Layer* map) {
    for (Layers& mount : mounts_) {
        std::erase(mount, tileset_archive_.layer);
    }
    std::erase(mounts_, Layers{});
    const std::string name = letter + std::string{extension};
    for (auto mount = mounts_.rbegin(); letter != 0 && mount != mounts_.rend(); ++mount) {
        for (auto layer = mount->rbegin(); layer != mount->rend(); ++layer) {
            const auto path =
                layer->get() != map && may_be_asked(*layer) ? (*layer)->find(name) : std::nullopt;
            if (!path) {
                continue;
            }
            if (tileset_archive_.file.layer != *layer || tileset_archive_.file.path != *path) {
                const Result<Archive> archive = open_archive({*layer, *path}, *this);
                if (!archive) {
                    add_note(core::as_warning(archive.error()));
                    return;
                }
                tileset_archive_ = {{*layer, *path}, *archive};
                read_log_->add((*layer)->on_disk(*path).value_or(""));
            }
            // It goes over all of the game's archives, and under the loose files that go over
            // those.
            const bool is_topped =
                as<FolderLayer>(mount->back()) != nullptr && *layer != mount->back();
            mount->insert(mount->end() - (is_topped ? 1 : 0), tileset_archive_.layer);
            return;
        }
    }
}

void FileSystem::add_note(Diagnostic note) {
    const auto is_same = [&](const Diagnostic& known) {
        return known.file == note.file && known.message == note.message;
    };
    if (std::ranges::none_of(notes_, is_same)) {
        notes_.push_back(std::move(note));
    }
}

} // namespace diorama::vfs
