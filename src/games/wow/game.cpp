#include "games/wow/game.hpp"

#include "games/wow/codes.hpp"
#include "games/wow/documents.hpp"
#include "games/wow/format/m2.hpp"
#include "games/wow/installation.hpp"
#include "games/wow/play/building.hpp"
#include "games/wow/play/part_kinds.hpp"

namespace diorama::wow {

asset::Game game() {
    using enum asset::WarningRule::Use;
    return {.formats = {{.extensions = {{".wmo", vfs::FileKind::model_or_part}},
                         .sniff = wmo::is_wmo,
                         .open = open_wmo,
                         .plays = [](core::ByteView bytes) { return !wmo::is_group(bytes); }},
                        {.extensions = {{".m2"}},
                         .sniff = m2::is_m2,
                         .open = open_m2,
                         .plays = asset::always}},
            .layout = file_layout(),
            .variants = {&doodad_set_variant},
            .part_kinds = {asset::particles_part, asset::ribbon_part, walls_part, batch_part,
                           liquid_part, sky_part},
            .codes = codes(),
            .warning_rules = {{"bad-batch"},
                              {"bad-portal"},
                              {"database-texture"},
                              {"skin-guessed"},
                              {"no-list-file", wants_game}},
            .stock_folders = {"character", "creature", "dungeons", "environments", "interface",
                              "item", "particles", "sound", "spells", "textures", "tileset",
                              "world", "xtextures"},
            .signs = {"DBFilesClient/Map.dbc", "DBFilesClient/Map.db2"}};
}

} // namespace diorama::wow
