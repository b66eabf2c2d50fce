#include "games/idtech/game.hpp"

#include "core/extensions.hpp"
#include "core/text.hpp"
#include "games/idtech/codes.hpp"
#include "games/idtech/documents.hpp"
#include "games/idtech/format/decl_file.hpp"
#include "games/idtech/format/lexer.hpp"
#include "games/idtech/scenery/scenery.hpp"

#include <algorithm>

namespace diorama::idtech {
namespace {

bool is_script(core::ByteView bytes) {
    constexpr auto openers = std::to_array<std::string_view>(
        {"void", "float", "boolean", "string", "vector", "entity", "object", "namespace",
         "scriptEvent", "#include", "#define", "#ifndef", "#ifdef", "#if", "#pragma"});
    const std::string start = start_of(bytes);
    Lexer lexer{start, "", Dialect::script};
    const std::string mark = lexer.accept("#") ? "#" : "";
    return std::ranges::count(openers, mark + lexer.next().text) > 0 && !lexer.accept("{");
}

/// A map somewhere in maps/ names its files from the folder above that.
std::optional<std::string_view> game_folder_of(std::string_view path) {
    const std::string lower = '/' + core::lower_case(path);
    const std::size_t maps = lower.rfind("/maps/");
    if (maps == std::string::npos || !(lower.ends_with(".map") || lower.ends_with(".reg"))) {
        return std::nullopt;
    }
    return path.substr(0, maps);
}

/// A material names a cube map by what its six faces share.
asset::FileRole role_of(std::string_view path) {
    const std::string_view stem = core::stem_of(path);
    const std::size_t last = stem.rfind('_');
    constexpr auto faces = std::to_array<std::string_view>(
        {"px", "nx", "py", "ny", "pz", "nz", "forward", "back", "left", "right", "up", "down"});
    const bool is_face =
        last != std::string_view::npos && std::ranges::count(faces, stem.substr(last + 1)) > 0;
    return {.names_files = path.ends_with(".map"),
            .follows = std::string{is_face ? stem.substr(0, last) : ""}};
}

} // namespace

asset::Game game() {
    using enum asset::WarningRule::Use;
    std::vector<std::string_view> decl_extensions;
    std::ranges::transform(decl_folders(), std::back_inserter(decl_extensions),
                           &DeclFolder::extension);
    return {.formats = {{.extensions = {{".map", vfs::FileKind::model, vfs::Preference::map}},
                         .sniff = is_map,
                         .open = open_map,
                         .plays = asset::always},
                        {.sniff = is_native_mesh, .open = open_native_mesh, .plays = asset::always},
                        {.sniff = is_script,
                         .open = open_script,
                         .is_guessed = true,
                         .guessed_from = {".script"}},
                        {.sniff = is_decl_file,
                         .open = open_decls,
                         .is_guessed = true,
                         .guessed_from = decl_extensions}},
            .layout = {.pack_extension = ".pk4", .root_above = game_folder_of},
            .codes = codes(),
            .warning_rules = {{"decl-repeated"},
                              {"script-events-ignored"},
                              {"script-needs-game", wants_game},
                              {"def-missing", wants_game},
                              {"material-missing", wants_game},
                              {"particle-missing", wants_game},
                              {"parent-missing", wants_game},
                              {"map-cut-short", damage}},
            .stock_folders = {"guis", "lights", "models", "particles", "script", "sound",
                              "textures", "ui"},
            .signs = {"script/doom_main.script", "script/tdm_main.script"},
            .role_of = role_of};
}

} // namespace diorama::idtech
