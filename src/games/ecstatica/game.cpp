#include "games/ecstatica/game.hpp"

#include "games/ecstatica/codes.hpp"
#include "games/ecstatica/document.hpp"
#include "games/ecstatica/format/fant.hpp"
#include "games/ecstatica/play/fant_asset.hpp"
#include "games/ecstatica/play/gather.hpp"
#include "games/ecstatica/play/part_kinds.hpp"

namespace diorama::ecstatica {

asset::Game game() {
    return {
        .formats = {{.extensions = {{".fan"}},
                     .sniff =
                         [](core::ByteView bytes) { return is_fant(bytes) || is_fant_text(bytes); },
                     .open = open_fant,
                     .plays = asset::always}},
        .layout = {.main_file = code_file_path},
        .variants = {&actor_variant},
        .part_kinds = {ellipsoid_part, box_part, triangle_part, smoke_part, beam_part, shadow_part,
                       actor_part},
        .codes = codes()};
}

} // namespace diorama::ecstatica
