#include "games/idtech/check.hpp"

#include "games/idtech/check_scripts.hpp"
#include "games/idtech/format/decl_file.hpp"
#include "games/idtech/game/blueprint.hpp"
#include "games/idtech/game/origin.hpp"

#include <fmt/format.h>

namespace diorama::idtech {
namespace {

/// A fault, and the difficulties at which it shows.
using Faults = std::map<std::tuple<int, std::string, std::string>, std::vector<int>>;

bool is_link(std::string_view key) {
    const std::string stem =
        core::lower_case(key.substr(0, key.find_last_not_of("0123456789_") + 1));
    return stem == "target" || stem == "used_by" || stem == "door_handle" || stem == "open_peer" ||
           stem == "lock_peer" || core::equal_ignoring_case(key, "bind");
}

/// Its attachments count too.
void add_names(const Blueprint& blueprint, int line, std::multimap<std::string, int>& names) {
    if (const std::string_view name = blueprint.args.text("name"); !name.empty()) {
        names.emplace(name, line);
    }
    for (const Blueprint& child : blueprint.attachments) {
        add_names(child, line, names);
    }
}

/// One that is there by chance alone counts as there.
void check_at(int level, const Map& map, Decls& decls, core::Warnings& warnings, Faults& faults) {
    const Difficulty difficulty{level, map, decls, warnings};
    const Drafter drafter{decls, &difficulty, warnings};
    std::multimap<std::string, int> names{{"player1", 0}};
    std::set<std::string_view> written;
    std::vector<std::pair<int, Args::List>> links;
    for (std::size_t i = 0; i < map.entities.size(); ++i) {
        const MapEntity& entity = map.entities[i];
        written.insert(entity.args.text("name"));
        if (joins_world(entity.args) || !difficulty.inhibits(map, i, std::nullopt).empty()) {
            continue;
        }
        const Blueprint blueprint = drafter.draft(entity.args);
        add_names(blueprint, entity.line, names);
        Args::List own = blueprint.args.all();
        std::erase_if(own, [](const auto& arg) {
            return !is_link(arg->key) || arg->value.empty() || arg->value == "-";
        });
        links.emplace_back(entity.line, std::move(own));
        if (!blueprint.known) {
            const std::string_view def = entity.args.text("classname");
            warnings.add_once(def, core::warning("def-missing", place_of(entity.args),
                                                 fmt::format("there is no entityDef \"{}\"", def)));
        }
    }
    for (const auto& [name, line] : names) {
        if (const int first = names.lower_bound(name)->second; first != line) {
            faults[{line, "name-twice",
                    fmt::format("the name \"{}\" is that of the entity at line {} too", name,
                                first)}]
                .push_back(level);
        }
    }
    for (const auto& [line, list] : links) {
        for (const auto& link : list) {
            if (!names.contains(link->value)) {
                const bool exists = written.contains(link->value);
                faults[{line, exists ? "link-inhibited" : "link-dangling",
                        fmt::format("its \"{}\" names \"{}\", which {}", link->key, link->value,
                                    exists ? "does not spawn" : "does not exist")}]
                    .push_back(level);
            }
        }
    }
}

/// Holds the functions and objects that the entities name against those that the scripts have.
void check_script_names(const Map& map, const script::Program& program, bool has_game,
                        asset::Findings& findings) {
    using Is = script::Symbol::Is;
    for (const MapEntity& entity : map.entities) {
        const bool calls_methods =
            core::lower_case(entity.args.text("classname")).ends_with("callobjectfunction");
        for (const auto& arg : entity.args.all()) {
            const std::string stem =
                core::lower_case(arg->key.substr(0, arg->key.find_last_not_of("0123456789_") + 1));
            const int line = place_of(*arg).line.value_or(entity.line);
            if (arg->value.empty() || arg->value == "-") {
                continue;
            }
            // Without the game, only a `call` is likely to name one of the mission's own.
            const bool names_function =
                stem == "call"
                    ? !calls_methods && (has_game || !arg->value.starts_with("map_"))
                    : has_game &&
                          (stem == "frob_action_script" || stem == "state_change_callback" ||
                           stem.ends_with("_script_complete") || stem.ends_with("_script_failed"));
            if (names_function && !program.find(Is::function, arg->value)) {
                findings.add("script-function-unknown", asset::at_line(line),
                             fmt::format("its \"{}\" names \"{}\", which is in no script", arg->key,
                                         arg->value));
            } else if (stem == "scriptobject" && !program.find(Is::object_type, arg->value) &&
                       (has_game || !may_be_the_games(arg->value))) {
                findings.add("script-object-unknown", asset::at_line(line),
                             fmt::format("the script object \"{}\" is in no script", arg->value));
            }
        }
    }
}

} // namespace

void check_map(Map map, const vfs::File& file, asset::Loader& loader, asset::Findings& findings) {
    apply_world_keys(map);
    if (const Result<int> level = choose_difficulty({}, map, file.name); !level) {
        loader.warnings().add(level.error());
    }
    Decls decls{loader.files(), loader.warnings()};
    // An editor's automatic copy has no script of its name.
    if (const std::optional<script::Program> program = program_of(file, loader);
        program && !core::lower_case(file.location.path).ends_with("autosave.map")) {
        check_script_names(map, *program, script::has_main_script(loader.files()), findings);
    }
    Faults faults;
    for (int level = 0; level <= hardest_difficulty; ++level) {
        check_at(level, map, decls, loader.warnings(), faults);
    }
    for (const auto& [fault, levels] : faults) {
        const auto& [line, code, message] = fault;
        findings.add(
            code, asset::at_line(line),
            levels.size() > hardest_difficulty
                ? message
                : fmt::format("at difficulty {}, {}", fmt::join(levels, " and "), message));
    }
}

void check_decls(const DeclFile& scanned, const vfs::File& file, asset::Loader& loader,
                 asset::Findings& findings) {
    Decls decls{loader.files(), loader.warnings()};
    for (const auto& [word, decl] : scanned.entries) {
        const DeclType type = decl_type(word);
        const Decl* winner = type == DeclType::other ? nullptr : decls.find(type, decl.name);
        if (winner != nullptr &&
            (winner->location.name() != file.location.name() || winner->line != decl.line)) {
            findings.add("decl-hidden", asset::at_line(decl.line),
                         fmt::format("\"{}\" is hidden by the one at {} in {}", decl.name,
                                     winner->origin(), winner->location.layer_name()));
        } else if (type == DeclType::entity_def) {
            // Resolving it warns of its parents.
            decls.entity_def(decl.name);
        }
    }
}

} // namespace diorama::idtech
