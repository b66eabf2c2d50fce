#include "inspect/imports.hpp"

#include "core/listing.hpp"
#include "core/text.hpp"
#include "vfs/path.hpp"

#include <algorithm>

namespace diorama::inspect {
namespace {

/// Every run of the characters that a file's name can have, as a stem.
void add_mentions(std::string_view text, std::set<std::string>& stems) {
    constexpr std::size_t longest_name = 260;
    const auto in_name = [](unsigned char c) {
        return c >= ' ' && std::string_view{"\"\\/=;,|<>*?:"}.find(static_cast<char>(c)) ==
                               std::string_view::npos;
    };
    for (const auto* start = text.begin(); start != text.end();) {
        const auto end = std::find_if_not(start, text.end(), in_name);
        if (const std::string_view run{start, end}; !run.empty() && run.size() <= longest_name) {
            stems.insert(stem_in(run));
            stems.insert(vfs::fold(core::trim(run)));
        }
        start = end == text.end() ? end : end + 1;
    }
}

/// The game finds a portrait, and an icon's grey twin, by the name of another file.
std::string_view without_affixes(std::string_view stem) {
    constexpr std::string_view portrait = "_portrait";
    stem.remove_suffix(stem.ends_with(portrait) ? portrait.size() : 0);
    stem.remove_prefix(stem.starts_with("dis") ? 3 : 0);
    return stem;
}

} // namespace

bool looks_stock(std::string_view path) {
    constexpr std::string_view folders = "abilities buildings doodads environment objects "
                                         "pathtextures replaceabletextures sharedmodels sound "
                                         "splats terrainart textures ui units character creature "
                                         "dungeons environments interface item particles "
                                         "spells tileset world xtextures guis lights models script";
    const std::string clean = vfs::fold(vfs::clean(path).text);
    return clean.find('/') != std::string::npos &&
           core::is_among(clean.substr(0, clean.find('/')), folders);
}

bool has_game(const vfs::FileSystem& layers) {
    constexpr std::array signs{"Scripts/common.j", "DBFilesClient/Map.dbc", "DBFilesClient/Map.db2",
                               "script/doom_main.script", "script/tdm_main.script"};
    return std::ranges::any_of(signs,
                               [&](const char* path) { return layers.find(path).has_value(); });
}

void Imports::note_file(const FoundFile& file, const vfs::FileSystem& data) {
    if (file.named) {
        return;
    }
    Bundle& bundle = bundles_[file.archives.empty() ? file.root : file.archives.back()->name()];
    const std::string& path = file.location.path;
    const std::string stem = stem_in(path);
    const FileKind looks = kind_by_name(path);
    bundle.has_models = bundle.has_models || extension_in(path).starts_with(".md");
    bundle.is_map = bundle.is_map || stem == "war3map" || stem == "war3campaign";
    if (looks != FileKind::other) {
        // A file at a stock path replaces the game's own, and one without a name cannot be told.
        const std::string_view game_path =
            file.archives.empty() ? std::string_view{file.input}.substr(file.root.size()) : path;
        const bool unnamed = stem.starts_with("file0");
        if (!looks_stock(game_path) && !unnamed &&
            !(stem.starts_with("war3map") && game_path.find('/', 1) == std::string_view::npos)) {
            bundle.imports.push_back({file.location.name(), stem, looks});
        }
    } else if (extension_in(path) != ".imp" && !stem.starts_with('(')) {
        if (const Result<vfs::File> read = data.read(file.location)) {
            add_mentions(core::as_text(read->bytes), bundle.mentioned);
        }
    }
}

void Imports::note_use(const vfs::Location& location) {
    used_.insert(location.name());
}

std::vector<std::string> Imports::unused() const {
    std::vector<std::string> names;
    for (const auto& [name, bundle] : bundles_) {
        for (const Import& one : bundle.imports) {
            const bool can_tell =
                bundle.is_map || (bundle.has_models && one.looks != FileKind::model);
            if (can_tell && !used_.contains(one.name) && !bundle.mentioned.contains(one.stem) &&
                !bundle.mentioned.contains(std::string{without_affixes(one.stem)})) {
                names.push_back(one.name);
            }
        }
    }
    return names;
}

} // namespace diorama::inspect
