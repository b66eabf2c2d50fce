#include "games/idtech/check_scripts.hpp"

#include "core/extensions.hpp"
#include "core/hash.hpp"
#include "core/text.hpp"
#include "vfs/path.hpp"
#include "vfs/shared_files.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::idtech {
namespace {

using script::Compiled;

Compiled compiled(const script::Program& base, const vfs::Location& location,
                  const vfs::FileSystem& files) {
    const Result<vfs::File> file = files.read(location);
    return file ? script::compile_file(base, *file, files) : Compiled{.error = file.error()};
}

script::Program bare_program() {
    return script::empty_program({.of_entities = {{"followPath", "-e"}}});
}

/// The files of one folder share it.
Compiled game_program(const vfs::FileSystem& files) {
    const std::optional<vfs::Location> main = script::game_script(files);
    const auto make = [&] {
        return main ? compiled(bare_program(), *main, files) : Compiled{bare_program()};
    };
    return files.shared() == nullptr
               ? make()
               : *files.shared()->last_made<Compiled>(
                     fmt::format("scripts\n{}", fmt::join(files.layer_names(), "\n")), make);
}

bool has_source(const Compiled& outcome, const vfs::File& file) {
    const std::string text = file.text();
    return std::ranges::count(outcome.program.sources, core::stable_hash(text),
                              &script::Source::hash) > 0;
}

/// The other scripts, among the maps and beside the file, in which a word stands.
std::vector<vfs::File> scripts_that_say(const std::string& word, const vfs::File& file,
                                        const vfs::FileSystem& files) {
    std::vector<vfs::File> found;
    for (const std::string_view folder :
         {std::string_view{"maps/"}, vfs::folder_of(file.location.path)}) {
        for (const std::vector<vfs::Location>& layer : files.list(folder)) {
            for (const vfs::Location& other : layer) {
                Result<vfs::File> read =
                    core::lower_case(other.path).ends_with(".script") && other.name() != file.name
                        ? files.read(other)
                        : Diagnostic{};
                if (read && read->bytes != file.bytes &&
                    core::lower_case(read->text()).find(core::lower_case(word)) !=
                        std::string::npos) {
                    found.push_back(*std::move(read));
                }
            }
        }
    }
    return found;
}

/// For a file that the game's scripts do not include: within the script that does, or else after
/// them.
Compiled compiled_in_place(const vfs::File& file, const script::Program& game,
                           const vfs::FileSystem& files) {
    const std::string name{vfs::file_name_of(file.location.path)};
    for (const vfs::File& other : scripts_that_say(name, file, files)) {
        if (Compiled whole = script::compile_file(game, other, files); has_source(whole, file)) {
            return whole;
        }
    }
    Compiled alone = script::compile_file(game, file, files);
    if (!alone.error || files.find(core::with_ending(file.location.path, ".map"))) {
        return alone;
    }
    // One that replaces a script of the missing game comes before the mission's own.
    if (!script::has_main_script(files) && may_be_the_games(name)) {
        alone = script::compile_file(bare_program(), file, files);
    }
    // One of a library, which no map includes yet, may build on its neighbour.
    for (const vfs::File& other : alone.lacking.empty()
                                      ? std::vector<vfs::File>{}
                                      : scripts_that_say("object " + alone.lacking, file, files)) {
        if (const Compiled first = script::compile_file(game, other, files); !first.error) {
            return script::compile_file(first.program, file, files);
        }
    }
    return alone;
}

void report_error(const Compiled& outcome, asset::Loader& loader) {
    if (!outcome.error) {
        return;
    }
    Diagnostic error = *outcome.error;
    if (!script::has_main_script(loader.files()) && may_be_the_games(outcome.lacking)) {
        error.code = "script-needs-game";
        error.message = fmt::format("{}, and all that follows it in {}", outcome.lacking,
                                    vfs::file_name_of(error.file));
    }
    loader.warnings().add(std::move(error));
}

} // namespace

bool may_be_the_games(std::string_view name) {
    const std::string file = core::lower_case(vfs::file_name_of(name));
    return file.starts_with("tdm_") || file.starts_with("doom_") || file.starts_with("ai_") ||
           file.starts_with("playertools_") ||
           (name.find('_') != std::string_view::npos &&
            std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; }));
}

std::optional<script::Program> program_of(const vfs::File& map, asset::Loader& loader) {
    const vfs::FileSystem& files = loader.files();
    Compiled outcome = game_program(files);
    if (const auto own = files.find(core::with_ending(map.location.path, ".script"));
        own && !outcome.error) {
        outcome = compiled(outcome.program, *own, files);
        report_error(outcome, loader);
    }
    return outcome.error ? std::nullopt : std::optional{std::move(outcome.program)};
}

void check_script(const vfs::File& file, asset::Loader& loader) {
    const vfs::FileSystem& files = loader.files();
    Compiled outcome = game_program(files);
    // After an error in the game's scripts, nothing can be said of one that builds on them.
    if (!has_source(outcome, file) && !outcome.error) {
        outcome = compiled_in_place(file, outcome.program, files);
    }
    report_error(outcome, loader);
    for (const Diagnostic& warning : outcome.warnings) {
        loader.warnings().add(warning);
    }
}

} // namespace diorama::idtech
