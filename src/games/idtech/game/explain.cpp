#include "games/idtech/game/explain.hpp"

#include "api/games.hpp"
#include "api/input.hpp"
#include "core/json.hpp"
#include "core/try.hpp"
#include "games/idtech/game/blueprint.hpp"
#include "games/idtech/game/map_cache.hpp"

#include <fmt/format.h>

namespace diorama::idtech {
namespace {

using core::to_utf8;

Json texts_of(const std::vector<std::string>& texts) {
    Json list = Json::array();
    for (const std::string& text : texts) {
        list.push_back(to_utf8(text));
    }
    return list;
}

Json json_of(const Args& args) {
    Json object = Json::object();
    for (const auto& arg : args.all()) {
        object[to_utf8(arg->key)] = to_utf8(arg->value);
    }
    return object;
}

Json definition_of(idtech::Decls& decls, std::string_view name) {
    const idtech::EntityDef* def = decls.entity_def(name);
    if (def == nullptr) {
        return nullptr;
    }
    return {{"origin", to_utf8(def->decl->origin())},
            {"layer", to_utf8(def->decl->location.layer_name())},
            {"parents", texts_of(def->parents)},
            {"hides", texts_of(def->decl->hides)}};
}

void add_keys(const idtech::Blueprint& blueprint, idtech::Decls& decls, Json& out) {
    Json origins = Json::object();
    Json hidden = Json::object();
    for (const auto& arg : blueprint.args.all()) {
        const std::string key = to_utf8(arg->key);
        origins[key] = to_utf8(arg->origin);
        for (const Arg* under = arg->hidden.get(); under != nullptr; under = under->hidden.get()) {
            hidden[key].push_back(
                {{"value", to_utf8(under->value)}, {"origin", to_utf8(under->origin)}});
        }
    }
    Json attachments = Json::array();
    for (const idtech::Blueprint& child : blueprint.attachments) {
        attachments.push_back({{"key", to_utf8(child.key)},
                               {"name", to_utf8(child.name)},
                               {"position", to_utf8(child.position)}});
        add_keys(child, decls, attachments.back());
    }
    out.update({{"known", blueprint.known},
                {"definition", definition_of(decls, blueprint.args.text("classname"))},
                {"args", json_of(blueprint.args)},
                {"origins", std::move(origins)},
                {"hidden", std::move(hidden)},
                {"attachments", std::move(attachments)}});
}

std::optional<std::size_t> find_entity(const MapFile& file, const std::string& name,
                                       core::Warnings& warnings) {
    const std::vector<idtech::MapEntity>& entities = file.map.entities;
    std::optional<std::size_t> first;
    for (std::size_t i = 0; i < entities.size(); ++i) {
        const Args& args = entities[i].args;
        if (args.text("name", i == 0 ? "world" : "") != name) {
            continue;
        }
        if (first) {
            warnings.add(core::warning("name-taken", {.file = file.name, .line = entities[i].line},
                                       fmt::format("this entity is called \"{}\" too", name),
                                       fmt::format("ask for it by its index, {}", i)));
        }
        first = first.value_or(i);
    }
    const std::optional<std::size_t> index = core::parse_number<std::size_t>(name);
    return !first && index && *index < entities.size() ? index : first;
}

Diagnostic not_found(const std::string& name, const MapFile* map, const idtech::Decls& decls) {
    constexpr std::size_t most_listed = 12;
    std::vector<std::string> names = decls.names(idtech::DeclType::entity_def);
    const std::size_t defs = names.size();
    if (map != nullptr) {
        names.insert(names.begin(), map->names.begin(), map->names.end());
    }
    const std::string wanted = core::lower_case(name);
    std::erase_if(names, [&](const std::string& one) {
        return core::lower_case(one).find(wanted) == std::string::npos;
    });
    names.resize(std::min(names.size(), most_listed));
    return core::error("def-missing", {map ? map->name : ""},
                       fmt::format("there is no {}entityDef \"{}\"", map ? "entity or " : "", name),
                       !names.empty() ? fmt::format("these are like it: {}", fmt::join(names, ", "))
                       : defs == 0    ? "no defs are mounted; pass the game's folder as --data"
                                      : "");
}

Result<> explain_in(asset::Loader& loader, const std::string& map_path, const PlayRequest& play,
                    const std::string& name, Json& out) {
    MapCache cache{loader};
    const Result<MapFile*> file = map_path.empty() ? nullptr : cache.map(map_path);
    DIORAMA_TRY(file);
    const idtech::Map no_map;
    const idtech::Map& map = *file ? (*file)->map : no_map;
    const Result<int> level =
        idtech::choose_difficulty(play.difficulty, map, *file ? (*file)->name : "");
    DIORAMA_TRY(level);
    const idtech::Difficulty difficulty{*level, map, cache.decls, loader.warnings()};
    const bool spawned = *file != nullptr || play.difficulty;
    const idtech::Drafter drafter{cache.decls, spawned ? &difficulty : nullptr, loader.warnings()};
    const auto index = *file ? find_entity(**file, name, loader.warnings()) : std::nullopt;
    if (!index && !drafter.knows(name)) {
        return not_found(name, *file, cache.decls);
    }

    Args own = index ? map.entities[*index].args : Args{};
    if (!index) {
        own.set("classname", name, "asked for by name");
    }
    idtech::Blueprint blueprint = drafter.draft(std::move(own));
    if (const idtech::EntityDef* def = spawned ? nullptr : cache.decls.entity_def(name)) {
        blueprint.args = def->args;
    }
    const std::string absence = !index ? ""
                                : idtech::joins_world(map.entities[*index].args)
                                    ? "the map compiler makes it a part of the world"
                                    : difficulty.inhibits(map, *index, play.stage.seed);
    out = {{"name", to_utf8(name)},
           {"entity", index ? Json(*index) : Json()},
           {"difficulty", spawned ? Json(*level) : Json()},
           {"difficulty_name", to_utf8(spawned ? difficulty.name() : "")},
           {"inhibited", absence.empty() ? Json() : Json(to_utf8(absence))}};
    add_keys(blueprint, cache.decls, out);
    if (idtech::count_unknown(blueprint) > 0) {
        loader.warnings().add(core::warning("def-missing", {*file ? (*file)->name : ""},
                                            "it, or an attachment of it, has no entityDef"));
    }
    return {};
}

} // namespace

Result<> explain(const Request& request, const std::string& name, const Observer& observer,
                 Json& explanation) {
    std::string file;
    Result<Files> files = api::mount_data(request.input, file);
    const Result<std::string> map = !files         ? files.error()
                                    : file.empty() ? Result<std::string>{""}
                                                   : files->open(file, request.input.member);
    DIORAMA_TRY(map);
    asset::Loader loader{files->system(), api::games(), request.play.stage};
    const Result<> explained = explain_in(loader, *map, request.play, name, explanation);
    const std::vector<Diagnostic> warnings = loader.warnings().take();
    for (const Diagnostic& warning : warnings) {
        explanation["diagnostics"].push_back(core::json_of(warning));
    }
    explanation.emplace("diagnostics", Json::array());
    const Result<> fit = api::report(warnings, request.input, observer);
    return explained ? fit : explained;
}

} // namespace diorama::idtech
