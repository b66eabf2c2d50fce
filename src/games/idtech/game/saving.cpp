// A level as records: one for itself, and then one for each entity with a section for each class.
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "games/idtech/game/level_state.hpp"
#include "games/idtech/game/save_file.hpp"
#include "games/idtech/script/machine.hpp"
#include "games/idtech/script/memory.hpp"
#include "vfs/path.hpp"

#include <fmt/core.h>

namespace diorama::idtech {
namespace {

/// What must be read before anything else of a level.
struct Outline {
    Time time{};
    std::string map;
    std::uint32_t map_checksum = 0;
    int difficulty = 0;
    std::vector<std::string> scripts;
    std::string script_state;

    void fields(auto&& field) {
        field("time", time);
        field("map", map);
        field("map_checksum", map_checksum);
        field("difficulty", difficulty);
        field("scripts", scripts);
        field("script_state", script_state);
    }
};

void level_fields(auto& state, auto&& field) {
    field("last_id", state.last_id);
    field("player", state.player);
    field("camera", state.camera);
    field("gravity", state.gravity);
    field("has_all_scripts", state.has_all_scripts);
    field("fade_from", state.fade.from);
    field("fade_to", state.fade.to);
    field("fade_began", state.fade.began);
    field("fade_length", state.fade.length);
    field("fade_used", state.fade.used);
}

void entity_fields(auto& entity, auto& field) {
    field("slot", entity.slot);
    field("placeholder", entity.placeholder);
    field("targets", entity.targets);
    field("attachments", entity.attachments);
    field("attachment_name", entity.attachment_name);
}

/// The rest of an entity but for its three parts, in the forms that fields can take.
struct Flattened {
    EntityId id = EntityId::none;
    std::string name;
    std::vector<std::string> args; ///< Key, value and origin in turn.
    std::uint64_t random = 0;
    bool thinking = false;

    void fields(auto&& field) {
        field("id", id);
        field("name", name);
        field("args", args);
        field("random", random);
        field("thinking", thinking);
    }
};

Flattened flattened_in(const Record& record) {
    Flattened flat;
    flat.fields(FieldReader{record.section("idEntity")});
    return flat;
}

Diagnostic too_new(std::string_view file, std::string_view what, std::uint32_t version) {
    return core::error(
        "save-newer", {file},
        fmt::format("the save has version {} of {}, which this program does not know", version,
                    what),
        "use the program that made it, or a newer one");
}

Result<> check_entities(std::span<const Record> records, const LevelState& state,
                        std::string_view file) {
    const Limits& limits = state.access.loader().limits();
    if (records.size() > limits.entities) {
        return core::over_limit(file, limits, &Limits::entities, records.size());
    }
    EntityId last = EntityId::none;
    std::set<std::string> names;
    for (const Record& record : records) {
        const idtech::Chain* chain = state.setup->classes.find(record.kind);
        if (chain == nullptr) {
            return core::error("save-foreign", {file},
                               fmt::format("the save holds an entity of the class \"{}\", which "
                                           "this program lacks",
                                           record.kind));
        }
        for (const EntityClass* level : *chain) {
            if (const std::uint32_t saved = record.section(level->name).version;
                saved > level->version) {
                return too_new(file, level->name, saved);
            }
        }
        const Flattened flat = flattened_in(record);
        if (flat.id <= std::exchange(last, flat.id) || flat.id > EntityId{state.last_id} ||
            !names.insert(flat.name).second) {
            return core::error("save-damaged", {file}, "the save's entities do not fit together");
        }
    }
    return {};
}

/// Reads the map and the scripts, and touches nothing on the stage.
Result<> prepare(LevelState& state, const Outline& outline, std::string_view file) {
    const Limits& limits = state.access.loader().limits();
    const auto seconds =
        static_cast<std::size_t>(std::chrono::ceil<std::chrono::seconds>(outline.time).count());
    if (outline.time < Time{} || seconds > limits.play_seconds) {
        return core::over_limit(file, limits, &Limits::play_seconds, seconds);
    }
    const int difficulty = std::clamp(outline.difficulty, 0, idtech::hardest_difficulty);
    if (outline.map.empty()) {
        state.difficulty.emplace(difficulty, idtech::Map{}, state.cache->decls, state.warnings());
    } else if (const Result<> opened = state.open_map(outline.map, difficulty); !opened) {
        return core::error("save-foreign", {file},
                           fmt::format("the save is of the map {}, which cannot be had: {}",
                                       outline.map, opened.error().message));
    } else if (state.map->checksum != outline.map_checksum) {
        return core::error("save-map-changed", {file},
                           fmt::format("{} has changed since the save was made", state.map->name));
    }
    // It goes on without the game's scripts if it was made without them.
    const std::vector<std::string> sources =
        script::sources_in(core::as_bytes(outline.script_state));
    if (const auto game = script::game_script(state.access.loader().files());
        game &&
        std::ranges::any_of(sources,
                            [&](const std::string& path) {
                                return core::lower_case(path).ends_with(
                                    core::lower_case(vfs::file_name_of(game->path)));
                            }) &&
        std::ranges::count(outline.scripts, game->path) == 0) {
        state.compile_game_scripts();
    }
    for (const std::string& script : outline.scripts) {
        if (Result<> compiled = state.compile(script); !compiled) {
            return core::error("save-script-changed", {file},
                               fmt::format("the script {} has changed since the save was made: {}",
                                           script, compiled.error().message));
        }
    }
    return state.machine->restore(core::as_bytes(outline.script_state), file);
}

void revive(LevelState& state, std::span<const Record> records) {
    std::vector<std::pair<Entity*, const Record*>> revived;
    for (const Record& record : records) {
        const Chain& chain = *state.setup->classes.find(record.kind);
        revived.emplace_back(&state.spawner.construct(chain, flattened_in(record).id), &record);
    }
    // Each entity is whole before any class of its own or another's can ask about it.
    for (const auto& [entity, record] : revived) {
        entity->restore(FieldReader{record->section("idEntity")});
    }
    for (const auto& [entity, record] : revived) {
        EntityState::of(*entity).transform.restore_link(FieldReader{record->section("idEntity")});
    }
    for (const auto& [entity, record] : revived) {
        EntityState& own = EntityState::of(*entity);
        for (const EntityClass* level : std::span{*own.chain}.subspan(1)) {
            if (level->restore != nullptr) {
                level->restore(*entity, FieldReader{record->section(level->name)});
            }
        }
        own.sounds.restore(FieldReader{record->section("idEntity")});
    }
}

} // namespace

std::vector<std::uint8_t> save(const LevelState& state) {
    std::vector<Record> records{{"level"}};
    Outline outline{state.now(),
                    state.map ? state.map->path : "",
                    state.map ? state.map->checksum : 0,
                    state.difficulty->level(),
                    state.scripts,
                    std::string{core::as_text(state.machine->save())}};
    FieldWriter out{records[0].sections["level"]};
    outline.fields(out);
    level_fields(state, out);
    const auto& globals = state.cache->scenery.globals();
    out("globals", std::vector<float>{globals.begin(), globals.end()});
    FieldWriter timers{records[0].sections["timers"]};
    state.timers.save(timers);

    for (const auto& [id, entity] : state.entities) {
        Record& record = records.emplace_back(Record{entity->class_name()});
        for (const EntityClass* level : *EntityState::of(*entity).chain) {
            if (level->save != nullptr) {
                FieldWriter section{record.sections[level->name] = {level->version}};
                level->save(*entity, section);
            }
        }
    }
    return idtech::write_save(records);
}

Result<> restore(std::unique_ptr<LevelState>& state, core::ByteView bytes, std::string_view file) {
    const Result<std::vector<Record>> records = idtech::read_save(bytes, file);
    DIORAMA_TRY(records);
    for (const auto& [name, section] : records->front().sections) {
        if (section.version > Fields{}.version) {
            return too_new(file, name, section.version);
        }
    }
    const std::span entities = std::span{*records}.subspan(1);
    const FieldReader in{records->front().section("level")};
    Outline outline;
    outline.fields(in);
    auto fresh = std::make_unique<LevelState>(state->setup);
    level_fields(*fresh, in);
    fresh->last_id = std::min(fresh->last_id, UINT64_MAX / 2);
    fresh->timers.restore(FieldReader{records->front().section("timers")});
    Result<> ready = check_entities(entities, *fresh, file);
    if (ready = ready ? prepare(*fresh, outline, file) : ready; !ready) {
        return ready;
    }

    fresh->sounding = state->silence();
    state = std::move(fresh);
    std::vector<float> globals;
    in("globals", globals);
    globals.resize(state->cache->scenery.globals().size());
    std::ranges::copy(globals, state->cache->scenery.globals().begin());
    state->access.restart_at(outline.time);
    for (SoundCue& cue : state->sounding) {
        cue.time = outline.time;
    }
    revive(*state, entities);
    if (state->map != nullptr) {
        state->spawner.add_scenery();
    }
    state->budget.start();
    return {};
}

} // namespace diorama::idtech

namespace diorama {

void Entity::save(FieldWriter& out) const {
    const idtech::EntityState& own = *state_;
    idtech::Flattened flat{.id = own.id,
                           .name = own.name,
                           .random = std::bit_cast<std::uint64_t>(own.random),
                           .thinking = thinking()};
    for (const auto& arg : own.args.all()) {
        flat.args.insert(flat.args.end(), {arg->key, arg->value, arg->origin});
    }
    flat.fields(out);
    idtech::entity_fields(own, out);
    own.transform.save(out);
    own.visual.save(out);
    own.sounds.save(out);
}

void Entity::restore(const FieldReader& in) {
    idtech::EntityState& own = *state_;
    idtech::Flattened flat;
    flat.fields(in);
    idtech::entity_fields(own, in);
    for (std::size_t i = 0; i + 2 < flat.args.size(); i += 3) {
        own.args.set(flat.args[i], flat.args[i + 1], flat.args[i + 2]);
    }
    rename(flat.name);
    set_thinking(flat.thinking);
    own.started = true;
    own.slot = own.level->spawner.slots.take(own.slot);
    own.random = core::Random{flat.random};
    own.transform.restore(in);
    own.visual.restore(in);
}

} // namespace diorama
