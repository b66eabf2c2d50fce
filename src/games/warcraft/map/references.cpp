#include "games/warcraft/map/references.hpp"

#include "core/extensions.hpp"
#include "core/listing.hpp"
#include "games/warcraft/map/tileset.hpp"
#include "games/warcraft/map/types.hpp"
#include "vfs/path.hpp"

#include <fmt/core.h>

namespace diorama::warcraft {
namespace {

using Kind = DependencyKind;

// The codes of the findings that do not apply to a model, by its use.
constexpr std::string_view needless_for_scenery =
    "no-death no-origin no-stand no-sequences sequence-name camera-without-portrait";
constexpr std::string_view needless_for_units;
constexpr std::string_view needless_for_destructibles = "no-origin camera-without-portrait";
constexpr std::string_view needless_for_effects =
    "no-origin no-stand sequence-name camera-without-portrait";

struct Reference {
    Kind kind = Kind::model;
    std::string path;
    std::string source; ///< Such as "war3map.j names it at line 3".
    std::string_view needless;
    bool has_variations = false;
};

std::optional<Kind> kind_of(std::string_view path) {
    const std::string extension =
        core::lower_case(path.substr(core::without_extension(path).size()));
    return core::is_among(extension, ".mdx .mdl")              ? Kind::model
           : core::is_among(extension, ".blp .tga .dds")       ? Kind::texture
           : core::is_among(extension, ".wav .mp3 .flac .ogg") ? std::optional{Kind::sound}
                                                               : std::nullopt;
}

void add_changes(const Map::ObjectFile& file, const w3x::Object& object,
                 std::vector<Reference>& all) {
    for (const auto& [field, level, value] : object.changes) {
        const bool is_own_model = core::is_among(field, "umdl dfil bfil ifil");
        for (const std::string_view path : core::split(value, is_own_model ? "" : ",")) {
            const std::optional<Kind> kind = is_own_model ? Kind::model : kind_of(path);
            if (kind && names_a_file(path) && path.find_first_of("|\n") == std::string_view::npos) {
                all.push_back({*kind, std::string{path} + (kind_of(path) ? "" : ".mdl"),
                               fmt::format("{} names it for {}", file.path, object.id),
                               field == "umdl"   ? needless_for_units
                               : field == "dfil" ? needless_for_scenery
                               : field == "bfil" ? needless_for_destructibles
                                                 : needless_for_effects,
                               field == "dfil" || field == "bfil"});
            }
        }
    }
}

/// Whether it has a place for a value, as those of Lua's `string.format` do.
bool is_pattern(std::string_view text) {
    const std::size_t sign = text.find('%');
    const std::size_t letter = text.find_first_not_of("0123456789.", sign + 1);
    return sign != std::string_view::npos && letter != std::string_view::npos &&
           std::string_view{"sdix"}.find(text[letter]) != std::string_view::npos;
}

std::vector<Reference> references_of(const Map& map) {
    std::vector<Reference> all;
    if (names_a_file(map.info.loading_screen)) {
        all.push_back({Kind::model, map.info.loading_screen,
                       "war3map.w3i names it as the loading screen", needless_for_scenery});
    }
    for (const Map::ObjectFile& file : map.object_files) {
        for (const w3x::Object& object : file.objects) {
            add_changes(file, object, all);
        }
    }
    for (const w3x::Script::Literal& literal : map.script.literals) {
        const std::optional<Kind> kind = kind_of(literal.text);
        if (!kind || literal.continues || literal.is_continued || is_pattern(literal.text)) {
            continue;
        }
        const bool is_backdrop = literal.call == "SetSkyModel" ||
                                 literal.call == "SetDayNightModels" ||
                                 literal.text == map.script.light_model;
        // Music comes in lists.
        for (const std::string_view path :
             core::split(literal.text, kind == Kind::sound ? ";" : "")) {
            if (names_a_file(path)) {
                all.push_back({*kind, std::string{path},
                               fmt::format("{} names it at line {}", map.script_path, literal.line),
                               is_backdrop ? needless_for_scenery : needless_for_effects});
            }
        }
    }
    return all;
}

/// The paths of all its files that are there.
std::vector<std::string> found_paths(const Reference& reference, asset::Loader& loader) {
    constexpr int most_variations = 16;
    std::vector<std::string> paths;
    for (int i = -1; i < (reference.has_variations ? most_variations : 0); ++i) {
        std::string path =
            i < 0 ? reference.path : core::with_ending(reference.path, fmt::format("{}.mdx", i));
        if (loader.find(reference.kind, path, nullptr)) {
            paths.push_back(std::move(path));
        }
    }
    return paths;
}

} // namespace

void list_references(const Map& map, asset::Loader& loader, asset::Dependencies& dependencies) {
    dependencies.add_quietly(Kind::companion, map.script_path);
    for (const Reference& reference : references_of(map)) {
        const std::vector<std::string> paths = found_paths(reference, loader);
        for (const std::string& path : paths.empty() ? std::vector{reference.path} : paths) {
            dependencies.add_quietly(reference.kind, path);
        }
        if (paths.empty() && !is_stock_path(reference.path)) {
            const std::string shown = loader.files().code_page().to_utf8(reference.path);
            loader.warnings().add_once(
                vfs::fold(shown),
                core::warning(
                    fmt::format("{}-missing", to_string(reference.kind)), {map.file},
                    fmt::format("the {} \"{}\" was not found", to_string(reference.kind), shown),
                    core::to_utf8(reference.source)));
        }
    }
    for (const GroundTile& tile : describe_tileset(map.terrain, loader).grounds) {
        if (loader.find(Kind::texture, tile.path, nullptr)) {
            dependencies.add_quietly(Kind::texture, tile.path);
        }
    }
}

asset::MapUses uses_of(const Map& map, asset::Loader& loader) {
    asset::MapUses uses;
    for (const Reference& reference : references_of(map)) {
        for (const std::string& path : reference.kind == Kind::model
                                           ? found_paths(reference, loader)
                                           : std::vector<std::string>{}) {
            if (const std::optional<vfs::Location> found =
                    loader.find(Kind::model, path, nullptr)) {
                uses.models.push_back({*found, reference.needless});
            }
            if (const std::optional<vfs::Location> portrait =
                    loader.find(Kind::model, core::with_ending(path, "_portrait.mdx"), nullptr)) {
                uses.models.push_back({*portrait, needless_for_scenery});
            }
        }
    }
    for (const w3x::Script::Literal& literal : map.script.literals) {
        if (const std::string& text = literal.text; is_pattern(text)) {
            const std::size_t last = text.find_first_not_of("0123456789.", text.rfind('%') + 1);
            uses.pieces.push_back({text.substr(0, text.find('%')), literal.continues, true});
            uses.pieces.push_back(
                {text.substr(std::min(last, text.size() - 1) + 1), true, literal.is_continued});
        } else if (literal.continues || literal.is_continued) {
            uses.pieces.push_back({literal.text, literal.continues, literal.is_continued});
        }
    }
    return uses;
}

} // namespace diorama::warcraft
