#include "games/warcraft/game.hpp"

#include "core/extensions.hpp"
#include "games/warcraft/check/codes.hpp"
#include "games/warcraft/convert.hpp"
#include "games/warcraft/documents.hpp"
#include "games/warcraft/format/read.hpp"
#include "games/warcraft/format/slk.hpp"
#include "games/warcraft/installation.hpp"
#include "games/warcraft/map/document.hpp"
#include "games/warcraft/map/map_asset.hpp"
#include "games/warcraft/play/part_kinds.hpp"
#include "vfs/path.hpp"

namespace diorama::warcraft {
namespace {

using enum asset::WarningRule::Use;

bool is_model(core::ByteView bytes) {
    return mdx::is_mdx(bytes) || mdx::is_mdl(bytes);
}

asset::FileRole role_of(std::string_view path) {
    constexpr std::string_view portrait = "_portrait";
    constexpr std::string_view disabled = "dis";
    const std::string_view extension = vfs::extension_of(path);
    const std::string_view stem = core::without_extension(vfs::file_name_of(path));
    // The game finds a portrait, and an icon's grey twin, by the name of another file.
    std::string_view follows = stem;
    follows.remove_suffix(follows.ends_with(portrait) ? portrait.size() : 0);
    follows.remove_prefix(follows.starts_with(disabled) ? disabled.size() : 0);
    return {.shows_its_uses = extension == ".mdx" || extension == ".mdl",
            .marks_map = stem == "war3map" || stem == "war3campaign",
            .is_implied = (path.starts_with("war3map") && vfs::folder_of(path).empty()) ||
                          is_stock_path(path),
            .lists_files = extension == ".imp",
            .follows = std::string{follows}};
}

} // namespace

asset::Game game() {
    using vfs::FileKind, vfs::Preference;
    return {.formats = {{.extensions = {{".mdx", FileKind::model, Preference::game_model},
                                        {".mdl", FileKind::model, Preference::game_model}},
                         .sniff = is_model,
                         .open = open_model,
                         .plays = asset::always,
                         .from_model = write_neutral_model},
                        {.extensions = {{".w3e", FileKind::model}},
                         .sniff = w3x::is_terrain,
                         .open = open_map,
                         .plays = asset::always},
                        {.sniff = is_slk, .open = open_table}},
            .layout = file_layout(),
            .part_kinds = {part_kinds.begin(), part_kinds.end()},
            .codes = codes(),
            .warning_rules = {{"bad-face"},
                              {"bad-geoset-id"},
                              {"bad-global-sequence"},
                              {"bad-material-id"},
                              {"bad-parent"},
                              {"bad-pivot"},
                              {"bad-texture-animation-id"},
                              {"bad-texture-id"},
                              {"particle-limit"},
                              {"popcorn-not-drawn"},
                              {"repeated-object-id"},
                              {"squirt-without-keys"},
                              {"stand-ins"},
                              {"unbound-vertices"},
                              {"unknown-filter-mode"},
                              {"unknown-replaceable-id"},
                              {"unsorted-keys"},
                              {"no-event-tables", wants_game, "the event tables"},
                              {"damaged-record", damage},
                              {"not-a-number", damage},
                              {"wrong-size", damage}},
            .stock_folders = {stock_folders().begin(), stock_folders().end()},
            .signs = {"Scripts/common.j"},
            .role_of = role_of,
            .ground = terrain_patch};
}

} // namespace diorama::warcraft
