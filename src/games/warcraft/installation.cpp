#include "games/warcraft/installation.hpp"

#include "core/extensions.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "games/warcraft/map/map.hpp"
#include "vfs/folder.hpp"
#include "vfs/path.hpp"

#include <fmt/core.h>

#include <array>

namespace diorama::warcraft {
namespace {

constexpr auto model_extensions = std::to_array<std::string_view>({".mdx", ".mdl"});
constexpr std::string_view tilesets = "abcdfgijklnoqvwxyz";

vfs::InstalledArchives installed_archives(const vfs::FolderLayer& folder,
                                          std::string_view /*locale*/) {
    vfs::InstalledArchives found;
    for (const char* name : {"deprecated.mpq", "war3.mpq", "war3local.mpq", "war3x.mpq",
                             "war3xlocal.mpq", "war3patch.mpq", "war3mod.mpq"}) {
        if (auto spelling = folder.find(name)) {
            found.items.push_back({*std::move(spelling)});
        }
    }
    return found;
}

std::string locale_module(std::string_view locale) {
    return fmt::format("_locales/{}.w3mod/", core::lower_case(locale));
}

/// Patch 1.30 names the parts of its storage after the archives that they replaced.
std::string locale_archive(std::string_view locale) {
    return core::lower_case(locale) + "-war3local.mpq/";
}

/// The overlays lie at the root of a map, and under war3.w3mod in the game. Those in `_teen.w3mod`
/// are never taken.
vfs::Roots roots(const vfs::Overlays& overlays) {
    const std::string game = "war3.w3mod/";
    const std::string& locale = overlays.locales.front();
    vfs::Roots roots;
    if (overlays.tileset != 0) {
        roots.before.push_back(fmt::format("_tilesets/{}.w3mod/", overlays.tileset));
    }
    roots.before.push_back(locale_module(locale));
    for (const std::string& hd : {std::string{"_hd.w3mod/"}, game + "_hd.w3mod/"}) {
        for (const std::string& overlay : roots.before) {
            roots.hd.push_back(hd + overlay);
        }
        roots.hd.push_back(hd);
    }
    std::vector<std::string>& after = roots.after;
    for (const std::string& overlay : roots.before) {
        after.push_back(game + overlay);
    }
    after.insert(after.end(), {game, "_deprecated.w3mod/", game + "_deprecated.w3mod/"});
    if (overlays.tileset != 0) {
        after.push_back(fmt::format("war3.mpq/{}.mpq/", overlays.tileset));
    }
    after.insert(after.end(), {locale_archive(locale), "war3.mpq/", "deprecated.mpq/"});
    for (const std::string& other : std::span{overlays.locales}.subspan(1)) {
        roots.hd.push_back(game + "_hd.w3mod/" + locale_module(other));
        after.insert(after.end(),
                     {locale_module(other), game + locale_module(other), locale_archive(other)});
    }
    return roots;
}

bool has_locale(const vfs::Layer& storage, std::string_view locale) {
    const std::string module = "war3.w3mod/" + locale_module(locale);
    const std::string strings = "units/campaignunitstrings.txt";
    return storage.find(module + "config.txt") || storage.find(module + strings) ||
           storage.find(locale_archive(locale) + strings);
}

/// A map's terrain starts with its signature, its version and the letter of its tileset.
char tileset_of(const vfs::Layer& layer, const Limits& limits) {
    constexpr std::size_t letter_offset = 8;
    const std::optional<std::string> terrain = layer.find(terrain_file);
    const Result<core::Bytes> bytes =
        terrain ? layer.read_start(*terrain, letter_offset + 1, limits) : core::Bytes{};
    if (!bytes || bytes->size() <= letter_offset || !core::as_text(*bytes).starts_with("W3E!")) {
        return 0;
    }
    const char letter = core::lower_case(core::as_text(*bytes).substr(letter_offset, 1)).front();
    return tilesets.find(letter) == std::string_view::npos ? '\0' : letter;
}

std::optional<std::filesystem::path> reforged_root_of(const std::filesystem::path& real_file) {
    std::filesystem::path root;
    for (const std::filesystem::path& part : real_file.parent_path()) {
        const std::string name = vfs::fold(core::text_of(part));
        if (name == "war3.w3mod") {
            return root / part;
        }
        if (name == "_hd.w3mod") {
            return root;
        }
        root /= part;
    }
    return std::nullopt;
}

bool is_in_hd_overlay(std::string_view path) {
    return ('/' + core::lower_case(path)).find("/_hd.w3mod/") != std::string::npos;
}

bool is_portrait(std::string_view path) {
    return core::lower_case(core::without_extension(path)).ends_with("portrait");
}

std::string portrait_of(std::string_view path) {
    return core::with_ending(path, "_portrait").append(vfs::extension_of(path));
}

} // namespace

vfs::GameLayout file_layout() {
    constexpr std::string_view map_members =
        R"(war3map.j scripts\war3map.j war3map.lua scripts\war3map.lua )"
        "war3map.doo war3map.imp war3map.mmp war3map.shd war3map.w3a war3map.w3b war3map.w3c "
        "war3map.w3d war3map.w3e war3map.w3h war3map.w3i war3map.w3q war3map.w3r war3map.w3s "
        "war3map.w3t war3map.w3u war3map.wct war3map.wpm war3map.wtg war3map.wts war3mapExtra.txt "
        "war3mapMap.blp war3mapMap.b00 war3mapMap.tga war3mapMisc.txt war3mapPreview.tga "
        "war3mapSkin.txt "
        "war3mapSkin.w3a war3mapSkin.w3b war3mapSkin.w3d war3mapSkin.w3h war3mapSkin.w3q "
        "war3mapSkin.w3t war3mapSkin.w3u war3mapUnits.doo";
    return {.folder_name = "Warcraft III",
            .installed_archives = installed_archives,
            .map_file = terrain_file,
            .map_members = map_members,
            .extracted_root = reforged_root_of,
            .roots = roots,
            .is_hd = is_in_hd_overlay,
            .has_locale = has_locale,
            .aliases_file = "filealiases.json",
            .tilesets = tilesets,
            .tileset_of = tileset_of,
            .tileset_extension = ".mpq",
            .model_extensions = model_extensions,
            .is_accessory = is_portrait,
            .portrait_of = portrait_of};
}

} // namespace diorama::warcraft
