// From a blueprint to a living entity.
#include "core/limits.hpp"
#include "core/listing.hpp"
#include "core/try.hpp"
#include "games/idtech/game/angles.hpp"
#include "games/idtech/game/level_state.hpp"
#include "games/idtech/game/origin.hpp"
#include "games/idtech/game/stock_defs.hpp"
#include "games/idtech/script/machine.hpp"

namespace diorama::idtech {
namespace {

using idtech::place_of;

constexpr std::size_t world_slot = 65'534;
constexpr int deepest_spawn = 64;

idtech::Drafter drafter_of(LevelState& state) {
    return {state.library->decls, &*state.difficulty, state.warnings()};
}

bool is_world(const Args& args) {
    return core::equal_ignoring_case(args.text("classname"), "worldspawn");
}

void note(MissingDef& missing, const Entity& entity) {
    if (missing.names.empty()) {
        const core::Position place = place_of(entity.args());
        missing.file = place.file;
        missing.line = place.line;
    }
    missing.names.push_back(entity.name());
}

/// Such as: 5 entities (a, b, c and 2 more).
std::string listed(const MissingDef& missing) {
    constexpr std::size_t most = 3;
    const std::size_t count = missing.names.size();
    return fmt::format("{} {} ({})", count, count == 1 ? "entity" : "entities",
                       core::some_of(missing.names, most));
}

Result<Entity*> start_spawnfunc(LevelState& state, const Args& args) {
    const Arg* function = args.find("spawnfunc");
    if (function == nullptr) {
        return core::error("def-not-spawnable", place_of(args),
                           fmt::format("the def \"{}\" has no spawnclass", args.text("classname")),
                           "such a def holds data only, unless a parent of it is missing");
    }
    if (!state.machine->start(function->value)) {
        return core::error("script-function-unknown", place_of(*function),
                           fmt::format("the spawnfunc \"{}\" is in no script", function->value));
    }
    return nullptr;
}

void spawn_player(LevelState& state) {
    for (const auto& [id, start] : state.entities) {
        if (start->body().is_a("idPlayerStart")) {
            Args args{{"classname", std::string{idtech::player_def}}};
            for (const char* key : {"origin", "angle", "rotation"}) {
                if (const Arg* arg = start->args().find(key)) {
                    args.set(key, arg->value, arg->origin);
                }
            }
            const Result<Entity*> player = state.spawn(drafter_of(state).draft(std::move(args)));
            state.player = player && *player ? (*player)->id() : EntityId::none;
            return;
        }
    }
}

} // namespace

Entity& LevelState::construct(const Chain& chain, EntityId id) {
    Entity& entity = *(entities[id] = chain.back()->construct());
    EntityState& body = entity.body();
    body.state = this;
    body.chain = &chain;
    body.id = id;
    body.random = random(static_cast<std::uint64_t>(id));
    return entity;
}

void LevelState::register_entity(Entity& entity) {
    EntityState& body = entity.body();
    const Args& args = body.args;
    std::optional<std::size_t> slot;
    if (is_world(args) || args.integer("spawn_entnum") > 0) {
        slot = is_world(args) ? world_slot : args.integer("spawn_entnum");
    }
    body.slot = slots.take(slot);

    const bool named = !args.text("name").empty();
    const std::string wanted =
        named ? std::string{args.text("name")}
              : fmt::format("{}_{}_{}", entity.class_name(), args.text("classname"), body.slot);
    if (entity.rename(wanted)) {
        return;
    }
    std::string name = wanted;
    do {
        name += fmt::format("_{}", body.slot);
    } while ((map != nullptr && map->names.contains(name)) || !entity.rename(name));
    if (named) {
        const Entity* holder = find(wanted);
        const Arg* first = holder ? holder->args().find("name") : nullptr;
        core::Position place = place_of(args, "name");
        place.file = map && place.file == map->location.path ? map->name : place.file;
        ++clashes;
        warnings().add(core::warning(
            "name-taken", place,
            fmt::format("the name \"{}\" is {}, so this entity is called \"{}\"", wanted,
                        !holder ? "reserved" : "taken" + (first ? " at " + first->origin : ""),
                        name),
            "the games refuse such a map"));
    }
}

Result<Entity*> LevelState::spawn(idtech::Blueprint blueprint, std::size_t primitives) {
    const Limits& limits = access.loader().limits();
    const Args& args = blueprint.args;
    if (entities.size() >= limits.entities) {
        return core::over_limit(map ? map->name : "", limits, &Limits::entities,
                                entities.size() + 1);
    }
    if (!budget.has_room()) {
        return budget.refusal();
    }
    const Arg* spawnclass = args.find("spawnclass");
    if (spawnclass == nullptr && args.find("spawnfunc") != nullptr) {
        return start_spawnfunc(*this, args);
    }
    const Chain* chain = spawnclass ? setup->classes.find(spawnclass->value) : nullptr;
    MissingDef* missing = nullptr;
    if (chain == nullptr) {
        missing = spawnclass ? &lacking_classes[spawnclass->value]
                             : &lacking_defs[std::string{args.text("classname")}];
    }

    Entity& entity =
        construct(chain ? *chain : *setup->classes.find("idEntity"), EntityId{++last_id});
    EntityState& body = entity.body();
    body.placeholder = chain == nullptr;
    body.args = std::move(blueprint.args);
    body.to_attach = std::move(blueprint.attachments);
    body.primitives = primitives;
    ++spawn_depth;
    for (const EntityClass* level : *body.chain) {
        if (level->spawn != nullptr && !body.removed) {
            if (setup->options.on_spawn) {
                setup->options.on_spawn(level->name, entity);
            }
            level->spawn(entity);
        }
    }
    if (missing != nullptr) {
        note(*missing, entity);
    }
    if (const std::string object{body.args.text("scriptobject")};
        !object.empty() && !body.removed && !machine->give_object(body.id, object)) {
        note(lacking_objects[object], entity);
    }
    --spawn_depth;
    budget.weigh(body);
    return &entity;
}

void LevelState::start_spawned(EntityId first) {
    // What a class spawns for itself in the meantime is started by that spawning.
    std::vector<EntityId> waiting;
    for (auto next = entities.lower_bound(first); next != entities.end(); ++next) {
        if (!std::exchange(next->second->body().started, true)) {
            waiting.push_back(next->first);
        }
    }
    ++spawn_depth;
    for (const auto step : {resolve_links, +[](Entity& entity) { entity.start(); }}) {
        for (const EntityId id : waiting) {
            if (Entity* entity = find(id)) {
                step(*entity);
            }
        }
    }
    --spawn_depth;
}

Result<EntityId> LevelState::spawn_now(std::string_view def, Args args) {
    const idtech::Drafter drafter = drafter_of(*this);
    if (!drafter.knows(def)) {
        return core::error("def-missing", {}, fmt::format("there is no entityDef \"{}\"", def));
    }
    if (spawn_depth > deepest_spawn) {
        return core::error("spawn-cycle", {},
                           fmt::format("\"{}\" is not spawned, since spawning has led to more "
                                       "spawning {} times over",
                                       def, deepest_spawn));
    }
    args.set("classname", std::string{def}, "asked for by name");
    idtech::Blueprint blueprint = drafter.draft(std::move(args));
    const EntityId first{last_id + 1};
    const Result<Entity*> entity = blueprint.args.find("spawnclass")
                                       ? spawn(std::move(blueprint))
                                       : start_spawnfunc(*this, blueprint.args);
    DIORAMA_TRY(entity);
    const EntityId id = *entity ? (*entity)->id() : EntityId::none;
    start_spawned(first);
    if (spawn_depth == 0) {
        report_missing();
    }
    return id;
}

void LevelState::report_missing() {
    const auto report = [this](std::map<std::string, MissingDef>& lacks, const char* code,
                               const auto& message) {
        for (const auto& [name, missing] : std::exchange(lacks, {})) {
            warnings().add_once(name,
                                core::warning(code, {.file = missing.file, .line = missing.line},
                                              message(name, listed(missing))));
        }
    };
    report(lacking_defs, "def-missing", [this](const std::string& def, const std::string& who) {
        return fmt::format("{} \"{}\"; placeholders stand in for {}",
                           drafter_of(*this).knows(def) ? "there is no spawnclass in the def"
                                                        : "there is no entityDef",
                           def, who);
    });
    report(lacking_classes, "class-unknown", [](const std::string& name, const std::string& who) {
        return fmt::format("Diorama has no class \"{}\"; placeholders stand in for {}", name, who);
    });
    report(lacking_objects, "script-object-unknown",
           [](const std::string& type, const std::string& who) {
               return fmt::format("the script object \"{}\" is in no script; it is left out of {}",
                                  type, who);
           });
}

void LevelState::add_scenery() {
    for (std::size_t i = 0; i < map->map.entities.size(); ++i) {
        const idtech::MapEntity& entity = map->map.entities[i];
        if (!idtech::joins_world(entity.args)) {
            continue;
        }
        const std::string_view model = entity.args.text("model");
        const auto asset = has_primitives(entity) ? library->primitives(*map, i)
                           : model.empty() || model == entity.args.text("name")
                               ? nullptr
                               : library->scenery.model(model, entity.args.text("skin"));
        if (asset) {
            scene::SceneNode& actor = access.add(asset, {}, 0, {}, now());
            actor.move(frame_in(entity.args) * glm::mat4{glm::mat3{asset->info().map_units}}, now(),
                       {});
            scenery.push_back(actor.id);
        }
    }
}

Result<> LevelState::spawn_map() {
    const std::vector<idtech::MapEntity>& all = map->map.entities;
    const bool has_world = !all.empty() && is_world(all.front().args);
    if (!has_world) {
        warnings().add(core::warning("no-world", {map->name}, "the first entity is no worldspawn",
                                     "the games refuse such a map"));
    }
    const EntityId first{last_id + 1};
    const idtech::Drafter drafter = drafter_of(*this);
    std::size_t unknown = 0;
    ++spawn_depth;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (idtech::joins_world(all[i].args) ||
            !difficulty->inhibits(map->map, i, access.loader().options().seed).empty()) {
            continue;
        }
        idtech::Blueprint blueprint = drafter.draft(all[i].args);
        unknown += idtech::count_unknown(blueprint);
        const Result<Entity*> entity =
            spawn(std::move(blueprint), has_primitives(all[i]) ? i : no_index);
        if (!entity && entity.error().code == "over-limit") {
            return entity.error();
        }
        if (!entity) {
            warnings().add(core::as_warning(entity.error()));
        }
    }
    spawn_player(*this);
    add_scenery();
    start_spawned(first);
    --spawn_depth;
    report_missing();
    if (setup->options.strict && (unknown + clashes > 0 || !has_world)) {
        return core::error("strict", {map->name},
                           fmt::format("the load is strict, and found {} entities of unknown defs, "
                                       "{} names that are taken{}",
                                       unknown, clashes, has_world ? "" : ", and no world"));
    }
    return {};
}

} // namespace diorama::idtech
