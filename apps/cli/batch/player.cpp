#include "cli/batch/player.hpp"

#include "asset/document.hpp"
#include "audio/length.hpp"
#include "core/listing.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "image/image.hpp"
#include "inspect/needs.hpp"
#include "platform/disk.hpp"
#include "platform/process.hpp"
#include "vfs/path.hpp"

namespace diorama::batch {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view played_formats = "mdx mdl wmo m2 fant fant-text";

/// The package has more, such as its demo, and the folder that a user names may have anything.
bool is_part_of_player(const std::string& name) {
    return (name.starts_with("diorama-") &&
            core::is_among(vfs::extension_of(name), ".js .wasm .dat")) ||
           name.starts_with("LICENSE") || name.starts_with("NOTICE");
}

Result<PlayerFiles> read_player(const fs::path& folder) {
    PlayerFiles player;
    for (const auto& [name, type] : platform::list_folder(folder).entries) {
        const fs::path file = folder / core::path_of(name);
        if (is_part_of_player(name) && platform::is_file(file)) {
            std::optional<core::Bytes> bytes = read_whole(platform::real_path(file));
            if (!bytes) {
                return core::machine_error("file-unreadable", core::text_of(file),
                                           "this part of the web player cannot be read");
            }
            player.emplace(name, *std::move(bytes));
        }
    }
    return player;
}

/// A model may name any file as its texture. Such a file shows in no preview, and is not published.
bool is_what_was_asked(DependencyKind kind, const vfs::File& file, const asset::Loader& loader) {
    switch (kind) {
    case DependencyKind::texture:
        return image::sniff(file.bytes) && image::read_header(file.bytes, file.name);
    case DependencyKind::sound:
        return audio::length_of({file.name, file.bytes}).has_value();
    case DependencyKind::model:
    case DependencyKind::doodad:
    case DependencyKind::group: {
        const std::unique_ptr<asset::Loader> own = loader.fork();
        const auto document = own->open(file);
        return document && (core::is_among((*document)->format(), played_formats) ||
                            (*document)->format() == "wmo-group");
    }
    case DependencyKind::companion:
        return true;
    case DependencyKind::other:
        break;
    }
    return false;
}

} // namespace

Result<PlayerFiles> find_player(const std::string& named_folder) {
    const fs::path programs = platform::own_program().parent_path();
    const fs::path named = core::path_of(named_folder);
    const fs::path installed = core::normal(programs / "../share/diorama/viewer");
    // The npm package unpacks into a folder of this name.
    for (const fs::path& folder : named.empty() ? std::array{installed, programs / "viewer"}
                                                : std::array{named, named / "package"}) {
        if (platform::is_file(folder / core::path_of(player_script))) {
            return read_player(folder);
        }
    }
    const std::string advice = "run `scripts/package web` in Diorama's source, or unpack the npm "
                               "package diorama-viewer and pass its folder as --viewer-files";
    return named.empty()
               ? core::machine_error(
                     "no-web-player", {},
                     fmt::format("--viewer needs the web player, which is not in {}",
                                 core::text_of(installed)),
                     advice)
               : core::caller_error("no-web-player", named_folder,
                                    fmt::format("this folder has no {}", player_script), advice);
}

Result<std::vector<StoredFile>> store_for_player(asset::Document& document,
                                                 const fs::path& folder) {
    std::vector<StoredFile> stored;
    if (!core::is_among(document.format(), played_formats)) {
        return stored;
    }
    const auto store = [&](std::string path, const core::Bytes& bytes) {
        stored.push_back({std::move(path), stored_name(bytes), bytes.size()});
        return write_unflushed(folder / core::path_of(stored.back().name), bytes);
    };
    const asset::Loader& loader = document.loader();
    DIORAMA_TRY(store(core::to_utf8(document.file().location.path), document.file().bytes));
    std::set<std::string> published{core::to_utf8(document.file().name)};
    for (const inspect::Need& need : inspect::needs_of(document.file(), loader.files())) {
        if (!need.found || !published.contains(need.from)) {
            continue;
        }
        if (const Result<vfs::File> file = loader.files().read(*need.found);
            file && is_what_was_asked(need.kind, *file, loader)) {
            DIORAMA_TRY(store(need.path, file->bytes));
            published.insert(core::to_utf8(file->name));
        }
    }
    return stored;
}

} // namespace diorama::batch
