#include "games/idtech/check_scripts.hpp"

#include "core/extensions.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"
#include "vfs/path.hpp"

#include <algorithm>

namespace diorama::idtech {
namespace {

using script::Compiled;

Compiled compiled(const script::Program& base, const vfs::Location& location,
                  const vfs::FileSystem& files) {
    const Result<vfs::File> file = files.read(location);
    return file ? script::compile_file(base, *file, files) : Compiled{.error = file.error()};
}

Compiled game_program(const vfs::FileSystem& files) {
    const script::Program empty = script::empty_program({.of_entities = {{"followPath", "-e"}}});
    const std::optional<vfs::Location> main = script::game_script(files);
    return main ? compiled(empty, *main, files) : Compiled{empty};
}

bool has_source(const Compiled& outcome, const vfs::File& file) {
    const std::string text = file.text();
    return std::ranges::count(outcome.program.sources, core::stable_hash(text),
                              &script::Source::hash) > 0;
}

/// The scripts of maps that include the file, each compiled.
std::optional<Compiled> includer_of(const vfs::File& file, const script::Program& game,
                                    const vfs::FileSystem& files) {
    const std::string name = core::lower_case(vfs::file_name_of(file.location.path));
    for (const std::string_view folder :
         {std::string_view{"maps/"}, vfs::folder_of(file.location.path)}) {
        for (const std::vector<vfs::Location>& layer : files.list(folder)) {
            for (const vfs::Location& other : layer) {
                const Result<vfs::File> read =
                    core::lower_case(other.path).ends_with(".script") && other.name() != file.name
                        ? files.read(other)
                        : Diagnostic{};
                if (read && read->bytes != file.bytes &&
                    core::lower_case(read->text()).find(name) != std::string::npos) {
                    if (Compiled outcome = script::compile_file(game, *read, files);
                        has_source(outcome, file)) {
                        return outcome;
                    }
                }
            }
        }
    }
    return std::nullopt;
}

} // namespace

bool may_be_the_games(std::string_view name) {
    const std::string file = core::lower_case(vfs::file_name_of(name));
    return file.starts_with("tdm_") || file.starts_with("doom_") || file.starts_with("ai_") ||
           file.starts_with("playertools_") ||
           (name.size() > 2 &&
            std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; }));
}

std::optional<script::Program> program_of(const vfs::File& map, asset::Loader& loader) {
    const vfs::FileSystem& files = loader.files();
    Compiled outcome = game_program(files);
    if (const auto own = files.find(core::with_ending(map.location.path, ".script"));
        own && !outcome.error) {
        outcome = compiled(outcome.program, *own, files);
        if (outcome.error &&
            (script::has_main_script(files) || !may_be_the_games(outcome.lacking))) {
            loader.warnings().add(*outcome.error);
        }
    }
    return outcome.error ? std::nullopt : std::optional{std::move(outcome.program)};
}

void check_script(const vfs::File& file, asset::Loader& loader) {
    const vfs::FileSystem& files = loader.files();
    Compiled outcome = game_program(files);
    // After an error in the game's scripts, nothing can be said of one that builds on them.
    if (!has_source(outcome, file) && !outcome.error) {
        std::optional<Compiled> whole = includer_of(file, outcome.program, files);
        outcome = whole ? *std::move(whole) : script::compile_file(outcome.program, file, files);
    }
    if (outcome.error && !script::has_main_script(files) && may_be_the_games(outcome.lacking)) {
        outcome.error->code = "script-needs-game";
    }
    if (outcome.error) {
        loader.warnings().add(*outcome.error);
    }
    for (const Diagnostic& warning : outcome.warnings) {
        loader.warnings().add(warning);
    }
}

} // namespace diorama::idtech
