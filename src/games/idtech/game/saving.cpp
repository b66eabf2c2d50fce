// A level as records: one for itself, and then one for each entity with a section for each class.
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "games/idtech/game/level_state.hpp"
#include "games/idtech/game/save_file.hpp"
#include "games/idtech/script/machine.hpp"

#include <fmt/core.h>

namespace diorama::idtech {
namespace {

using idtech::Record;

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
    field("fade_from", state.fade.from);
    field("fade_to", state.fade.to);
    field("fade_began", state.fade.began);
    field("fade_length", state.fade.length);
    field("fade_used", state.fade.used);
}

void playing_fields(const std::string& prefix, auto& playing, auto& field) {
    field(prefix + "sequence", playing.sequence);
    field(prefix + "loop", playing.loop);
    field(prefix + "began", playing.began);
    field(prefix + "speed", playing.speed);
}

void body_fields(auto& body, auto& field) {
    field("slot", body.slot);
    field("placeholder", body.placeholder);
    field("targets", body.targets);
    field("attachments", body.attachments);
    field("attachment_name", body.attachment_name);
    field("angles", body.angles);
    field("model", body.model);
    field("primitives", body.primitives);
    field("skin", body.skin);
    field("color", body.color);
    field("hidden", body.hidden);
    field("solid", body.solid);
    field("in_place", body.in_place);
    field("model_born", body.model_born);
    playing_fields("before_", body.before, field);
    playing_fields("", body.playing, field);
}

/// A body's `earlier`, in columns.
struct History {
    std::vector<std::size_t> sequences;
    std::vector<int> loops;
    std::vector<Time> beginnings;
    std::vector<double> speeds;

    void fields(auto&& field) {
        field("earlier_sequence", sequences);
        field("earlier_loop", loops);
        field("earlier_began", beginnings);
        field("earlier_speed", speeds);
    }
};

void save_history(const EntityState& body, FieldWriter& out) {
    History history;
    for (const Playing& playing : body.earlier) {
        history.sequences.push_back(playing.sequence);
        history.loops.push_back(playing.loop ? 1 : 0);
        history.beginnings.push_back(playing.began);
        history.speeds.push_back(playing.speed);
    }
    if (!body.earlier.empty()) {
        history.fields(out);
    }
}

/// The times of the body's model and of `before` must be in order already.
void restore_history(EntityState& body, const FieldReader& in) {
    History history;
    history.fields(in);
    const std::size_t count = std::min({history.sequences.size(), history.loops.size(),
                                        history.beginnings.size(), history.speeds.size()});
    Time began = body.model_born;
    for (std::size_t i = 0; i < count; ++i) {
        began = std::clamp(history.beginnings[i], began, body.before.began);
        body.earlier.push_back(
            {history.sequences[i], history.loops[i] != 0, began, history.speeds[i]});
    }
}

/// The rest of a body, in the forms that fields can take.
struct Flattened {
    EntityId id = EntityId::none;
    std::string name;
    std::vector<std::string> args; ///< Key, value and origin in turn.
    std::uint64_t random = 0;
    bool thinking = false;
    Mat4 local;
    EntityId master = EntityId::none;
    std::string socket;
    bool turns_with_master = true;
    std::vector<int> loop_channels;
    std::vector<std::string> loop_sounds;
    std::vector<float> loop_draws;

    void fields(auto&& field) {
        field("id", id);
        field("name", name);
        field("args", args);
        field("random", random);
        field("thinking", thinking);
        field("local", local);
        field("master", master);
        field("socket", socket);
        field("turns_with_master", turns_with_master);
        field("loop_channels", loop_channels);
        field("loop_sounds", loop_sounds);
        field("loop_draws", loop_draws);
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
        state.difficulty.emplace(difficulty, idtech::Map{}, state.library->decls, state.warnings());
    } else if (const Result<> opened = state.open_map(outline.map, difficulty); !opened) {
        return core::error("save-foreign", {file},
                           fmt::format("the save is of the map {}, which cannot be had: {}",
                                       outline.map, opened.error().message));
    } else if (state.map->checksum != outline.map_checksum) {
        return core::error("save-map-changed", {file},
                           fmt::format("{} has changed since the save was made", state.map->name));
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
    std::vector<std::pair<Entity*, Flattened>> revived;
    for (const Record& record : records) {
        Flattened flat = flattened_in(record);
        Entity& entity = state.construct(*state.setup->classes.find(record.kind), flat.id);
        revived.emplace_back(&entity, std::move(flat));
    }
    // Each entity is whole before any class of its own or another's can ask about it.
    for (std::size_t i = 0; i < records.size(); ++i) {
        revived[i].first->restore(FieldReader{records[i].section("idEntity")});
    }
    for (auto& [entity, flat] : revived) {
        if (const Entity* master = state.find(flat.master)) {
            static_cast<void>(
                entity->body().link_to(master->body(), flat.socket, flat.turns_with_master));
        }
    }
    for (std::size_t i = 0; i < records.size(); ++i) {
        auto& [entity, flat] = revived[i];
        for (const EntityClass* level : std::span{*entity->body().chain}.subspan(1)) {
            if (level->restore != nullptr) {
                level->restore(*entity, FieldReader{records[i].section(level->name)});
            }
        }
        for (std::size_t k = 0; k < std::min({flat.loop_channels.size(), flat.loop_sounds.size(),
                                              flat.loop_draws.size()});
             ++k) {
            entity->body().resume_loop(flat.loop_channels[k], flat.loop_sounds[k],
                                       core::clamp_finite(flat.loop_draws[k], 0.0F, 1.0F));
        }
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
    FieldWriter timers{records[0].sections["timers"]};
    state.timers.save(timers);

    for (const auto& [id, entity] : state.entities) {
        Record& record = records.emplace_back(Record{entity->class_name()});
        for (const EntityClass* level : *entity->body().chain) {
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
    state->access.restart_at(outline.time);
    for (SoundCue& cue : state->sounding) {
        cue.time = outline.time;
    }
    revive(*state, entities);
    if (state->map != nullptr) {
        state->add_scenery();
    }
    state->budget.start();
    return {};
}

} // namespace diorama::idtech

namespace diorama {

void Entity::save(FieldWriter& out) const {
    const idtech::EntityState& body = *body_;
    idtech::Flattened flat{.id = body.id,
                           .name = body.name,
                           .random = std::bit_cast<std::uint64_t>(body.random),
                           .thinking = body.state->thinkers.contains(body.id),
                           .local = core::plain(body.local),
                           .master = body.master,
                           .socket = body.socket,
                           .turns_with_master = body.turns_with_master};
    for (const auto& arg : body.args.all()) {
        flat.args.insert(flat.args.end(), {arg->key, arg->value, arg->origin});
    }
    for (const auto& [channel, loop] : body.loops) {
        flat.loop_channels.push_back(channel);
        flat.loop_sounds.push_back(loop.name);
        flat.loop_draws.push_back(loop.draw);
    }
    flat.fields(out);
    idtech::body_fields(body, out);
    idtech::save_history(body, out);
}

void Entity::restore(const FieldReader& in) {
    idtech::EntityState& body = *body_;
    idtech::Flattened flat;
    flat.fields(in);
    idtech::body_fields(body, in);
    for (std::size_t i = 0; i + 2 < flat.args.size(); i += 3) {
        body.args.set(flat.args[i], flat.args[i + 1], flat.args[i + 2]);
    }
    rename(flat.name);
    set_thinking(flat.thinking);
    body.started = true;
    body.slot = body.state->slots.take(body.slot);
    body.random = core::Random{flat.random};
    body.local = core::to_glm(flat.local);

    const Time now = body.state->now();
    body.model_born = std::clamp(body.model_born, Time{}, now);
    body.before.began = std::clamp(body.before.began, body.model_born, now);
    body.playing.began = std::clamp(body.playing.began, body.before.began, now);
    idtech::restore_history(body, in);
    body.create_visual(false);
}

} // namespace diorama
