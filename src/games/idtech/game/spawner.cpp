#include "games/idtech/game/spawner.hpp"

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

constexpr std::size_t world_slot = 65'534;
constexpr int deepest_spawn = 64;

Drafter drafter_of(LevelState& state) {
    return {state.cache->decls, &*state.difficulty, state.warnings()};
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

/// The Dark Mod has hundreds of defs of lamps and doors, which a map's own keys give away.
const char* placeholder_class(const Args& args) {
    return args.find("light_radius") != nullptr                               ? "idLight"
           : core::starts_ignoring_case(args.text("classname"), "atdm:door_") ? "CFrobDoor"
                                                                              : "idEntity";
}

void spawn_player(LevelState& state) {
    for (const auto& [id, start] : state.entities) {
        if (start->is_a("idPlayerStart")) {
            Args args{{"classname", std::string{player_def}}};
            for (const char* key : {"origin", "angle", "rotation"}) {
                if (const Arg* arg = start->args().find(key)) {
                    args.set(key, arg->value, arg->origin);
                }
            }
            const Result<Entity*> player =
                state.spawner.spawn(drafter_of(state).draft(std::move(args)));
            state.player = player && *player ? (*player)->id() : EntityId::none;
            return;
        }
    }
}

} // namespace

std::size_t Slots::take(std::optional<std::size_t> wanted) {
    while (taken_.contains(next_)) {
        ++next_;
    }
    const std::size_t lowest = freed_.empty() ? next_ : *freed_.begin();
    const std::size_t slot = wanted && !taken_.contains(*wanted) ? *wanted : lowest;
    freed_.erase(slot);
    taken_.insert(slot);
    return slot;
}

void Slots::free(std::size_t slot) {
    taken_.erase(slot);
    if (slot > 0 && slot < next_) {
        freed_.insert(slot);
    }
}

Entity& Spawner::construct(const Chain& chain, EntityId id) {
    Entity& entity = *(level_.entities[id] = chain.back()->construct());
    EntityState& own = EntityState::of(entity);
    own.level = &level_;
    own.chain = &chain;
    own.id = id;
    own.random = level_.random(static_cast<std::uint64_t>(id));
    return entity;
}

void Spawner::register_entity(Entity& entity) {
    EntityState& own = EntityState::of(entity);
    const Args& args = own.args;
    std::optional<std::size_t> slot;
    if (is_world(args) || args.integer("spawn_entnum") > 0) {
        slot = is_world(args) ? world_slot : args.integer("spawn_entnum");
    }
    own.slot = slots.take(slot);

    const bool named = !args.text("name").empty();
    const std::string wanted =
        named ? std::string{args.text("name")}
              : fmt::format("{}_{}_{}", entity.class_name(), args.text("classname"), own.slot);
    if (entity.rename(wanted)) {
        return;
    }
    std::string name = wanted;
    do {
        name += fmt::format("_{}", own.slot);
    } while ((level_.map != nullptr && level_.map->names.contains(name)) || !entity.rename(name));
    if (named) {
        const Entity* holder = level_.find(wanted);
        const Arg* first = holder ? holder->args().find("name") : nullptr;
        core::Position place = place_of(args, "name");
        place.file =
            level_.map && place.file == level_.map->location.path ? level_.map->name : place.file;
        ++clashes_;
        level_.warnings().add(core::warning(
            "name-taken", place,
            fmt::format("the name \"{}\" is {}, so this entity is called \"{}\"", wanted,
                        !holder ? "reserved" : "taken" + (first ? " at " + first->origin : ""),
                        name),
            "the games refuse such a map"));
    }
}

Result<Entity*> Spawner::spawn(Blueprint blueprint, std::size_t primitives) {
    const Limits& limits = level_.access.loader().limits();
    const Args& args = blueprint.args;
    if (level_.entities.size() >= limits.entities) {
        return core::over_limit(level_.map ? level_.map->name : "", limits, &Limits::entities,
                                level_.entities.size() + 1);
    }
    if (!level_.budget.has_room()) {
        return level_.budget.refusal();
    }
    const Arg* spawnclass = args.find("spawnclass");
    if (spawnclass == nullptr && args.find("spawnfunc") != nullptr) {
        return start_spawnfunc(level_, args);
    }
    const Chain* chain = spawnclass ? level_.setup->classes.find(spawnclass->value) : nullptr;
    MissingDef* missing = nullptr;
    if (chain == nullptr) {
        missing = spawnclass ? &lacking_classes_[spawnclass->value]
                             : &lacking_defs_[std::string{args.text("classname")}];
    }

    Entity& entity =
        construct(chain ? *chain : *level_.setup->classes.find(placeholder_class(args)),
                  EntityId{++level_.last_id});
    EntityState& own = EntityState::of(entity);
    own.placeholder = chain == nullptr;
    own.args = std::move(blueprint.args);
    own.to_attach = std::move(blueprint.attachments);
    own.visual.use_brushes(primitives);
    ++depth_;
    for (const EntityClass* level : *own.chain) {
        if (level->spawn != nullptr && !own.removed) {
            if (level_.setup->options.on_spawn) {
                level_.setup->options.on_spawn(level->name, entity);
            }
            level->spawn(entity);
        }
    }
    if (missing != nullptr) {
        note(*missing, entity);
    }
    if (const std::string object{own.args.text("scriptobject")};
        !object.empty() && !own.removed && !level_.machine->give_object(own.id, object) &&
        level_.has_all_scripts) {
        note(lacking_objects_[object], entity);
    }
    --depth_;
    level_.budget.weigh(own);
    return &entity;
}

void Spawner::start_spawned(EntityId first) {
    // What a class spawns for itself in the meantime is started by that spawning.
    std::vector<EntityId> waiting;
    for (auto next = level_.entities.lower_bound(first); next != level_.entities.end(); ++next) {
        if (!std::exchange(EntityState::of(*next->second).started, true)) {
            waiting.push_back(next->first);
        }
    }
    ++depth_;
    for (const auto step : {resolve_links, +[](Entity& entity) { entity.start(); }}) {
        for (const EntityId id : waiting) {
            if (Entity* entity = level_.find(id)) {
                step(*entity);
            }
        }
    }
    --depth_;
}

Result<EntityId> Spawner::spawn_now(std::string_view def, Args args) {
    const Drafter drafter = drafter_of(level_);
    if (!drafter.knows(def)) {
        return core::error("def-missing", {}, fmt::format("there is no entityDef \"{}\"", def));
    }
    if (depth_ > deepest_spawn) {
        return core::error("spawn-cycle", {},
                           fmt::format("\"{}\" is not spawned, since spawning has led to more "
                                       "spawning {} times over",
                                       def, deepest_spawn));
    }
    args.set("classname", std::string{def}, "asked for by name");
    Blueprint blueprint = drafter.draft(std::move(args));
    const EntityId first{level_.last_id + 1};
    const Result<Entity*> entity = blueprint.args.find("spawnclass")
                                       ? spawn(std::move(blueprint))
                                       : start_spawnfunc(level_, blueprint.args);
    DIORAMA_TRY(entity);
    const EntityId id = *entity ? (*entity)->id() : EntityId::none;
    start_spawned(first);
    if (depth_ == 0) {
        report_missing();
    }
    return id;
}

void Spawner::report_missing() {
    const auto report = [this](std::map<std::string, MissingDef>& lacks, const char* code,
                               const auto& message) {
        for (const auto& [name, missing] : std::exchange(lacks, {})) {
            level_.warnings().add_once(
                name, core::warning(code, {.file = missing.file, .line = missing.line},
                                    message(name, listed(missing))));
        }
    };
    report(lacking_defs_, "def-missing", [this](const std::string& def, const std::string& who) {
        return fmt::format("{} \"{}\"; placeholders stand in for {}",
                           drafter_of(level_).knows(def) ? "there is no spawnclass in the def"
                                                         : "there is no entityDef",
                           def, who);
    });
    report(lacking_classes_, "class-unknown", [](const std::string& name, const std::string& who) {
        return fmt::format("Diorama has no class \"{}\"; placeholders stand in for {}", name, who);
    });
    report(lacking_objects_, "script-object-unknown",
           [](const std::string& type, const std::string& who) {
               return fmt::format("the script object \"{}\" is in no script; it is left out of {}",
                                  type, who);
           });
}

void Spawner::add_scenery() {
    for (std::size_t i = 0; i < level_.map->map.entities.size(); ++i) {
        const MapEntity& entity = level_.map->map.entities[i];
        if (!joins_world(entity.args)) {
            continue;
        }
        const std::string_view model = entity.args.text("model");
        const auto asset = has_primitives(entity) ? level_.cache->primitives(*level_.map, i)
                           : model.empty() || model == entity.args.text("name")
                               ? nullptr
                               : level_.cache->scenery.model(model, entity.args.text("skin"));
        if (asset) {
            scene::SceneNode& node = level_.access.add(asset, {}, 0, {}, level_.now());
            node.move(frame_in(entity.args) * glm::mat4{glm::mat3{asset->info().map_units}},
                      level_.now(), {});
            level_.scenery.push_back(node.id);
        }
    }
}

Result<> Spawner::spawn_map() {
    const std::vector<MapEntity>& all = level_.map->map.entities;
    const bool has_world = !all.empty() && is_world(all.front().args);
    if (!has_world) {
        level_.warnings().add(core::warning("no-world", {level_.map->name},
                                            "the first entity is no worldspawn",
                                            "the games refuse such a map"));
    }
    const EntityId first{level_.last_id + 1};
    const Drafter drafter = drafter_of(level_);
    std::size_t unknown = 0;
    ++depth_;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (joins_world(all[i].args) ||
            !level_.difficulty->inhibits(level_.map->map, i, level_.access.loader().options().seed)
                 .empty()) {
            continue;
        }
        Blueprint blueprint = drafter.draft(all[i].args);
        unknown += count_unknown(blueprint);
        const Result<Entity*> entity =
            spawn(std::move(blueprint), has_primitives(all[i]) ? i : no_index);
        if (!entity && entity.error().code == "over-limit") {
            return entity.error();
        }
        if (!entity) {
            level_.warnings().add(core::as_warning(entity.error()));
        }
    }
    spawn_player(level_);
    add_scenery();
    start_spawned(first);
    --depth_;
    report_missing();
    if (level_.setup->options.strict && (unknown + clashes_ > 0 || !has_world)) {
        return core::error("strict", {level_.map->name},
                           fmt::format("the load is strict, and found {} entities of unknown defs, "
                                       "{} names that are taken{}",
                                       unknown, clashes_, has_world ? "" : ", and no world"));
    }
    return {};
}

} // namespace diorama::idtech
