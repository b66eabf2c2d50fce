// The public Level.
#include "asset/names.hpp"
#include "asset/omissions.hpp"
#include "core/extensions.hpp"
#include "core/limits.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "games/idtech/game/classes/stock.hpp"
#include "games/idtech/game/level_state.hpp"
#include "games/idtech/script/machine.hpp"
#include "output/file.hpp"
#include "vfs/source_file.hpp"

namespace diorama {
namespace {

using idtech::LevelState;

void start_afresh(std::unique_ptr<LevelState>& state) {
    auto fresh = std::make_unique<LevelState>(state->setup);
    if (fresh->has_all_scripts) {
        fresh->compile_game_scripts();
    }
    fresh->cache->scenery.globals() = {};
    fresh->last_id = state->last_id;
    fresh->sounding = state->silence();
    state = std::move(fresh);
}

Result<> load(LevelState& state, std::string_view path) {
    const LevelOptions& options = state.setup->options;
    DIORAMA_TRY(state.open_map(path, options.difficulty));
    for (const auto& cvar : state.difficulty->cvars().all()) {
        state.machine->set_cvar(cvar->key, cvar->value);
    }
    if (const std::string script = core::with_ending(path, ".script");
        options.scripts && state.access.loader().files().find(script)) {
        if (const Result<> compiled = state.compile(script); !compiled) {
            DIORAMA_TRY(options.strict ? compiled : Result<>{});
            state.note_failure(compiled.error());
        }
    }
    if (options.strict && options.scripts && !state.has_all_scripts) {
        return core::error("strict", {state.map->name},
                           "the load is strict, and the game's scripts do not compile");
    }
    for (const char* const function : {"tdm_main", "doom_main"}) {
        state.machine->start(function);
    }
    return state.spawner.spawn_map();
}

} // namespace

Level::Level(Stage& stage, LevelOptions options)
    : state_{std::make_unique<LevelState>(
          std::make_shared<idtech::LevelSetup>(*this, stage, std::move(options)))} {
    for (const Diagnostic& fault : state_->setup->classes.faults()) {
        state_->warnings().add(fault);
    }
    if (state_->has_all_scripts) {
        state_->compile_game_scripts();
    }
    state_->budget.start();
}

Level::~Level() = default;

Stage& Level::stage() const {
    return state_->setup->stage;
}

Result<> Level::load_map(std::string_view path) {
    const std::string wanted{path}; // It may be the old map's own text.
    start_afresh(state_);
    Result<> loaded = load(*state_, wanted);
    if (!loaded) {
        start_afresh(state_);
    }
    state_->budget.start();
    return loaded;
}

const std::string& Level::map() const {
    static const std::string none;
    return state_->map ? state_->map->path : none;
}

int Level::difficulty() const {
    return state_->difficulty->level();
}

Result<> Level::load_script(std::string_view path) {
    return state_->compile(path);
}

Result<> Level::execute(std::string_view statements) {
    return state_->machine->execute(statements);
}

bool Level::start_function(std::string_view name, const Entity* self,
                           std::span<const ScriptValue> more) {
    return state_->machine->start(name, self ? self->id() : EntityId::none, more);
}

bool Level::has_all_scripts() const {
    return state_->has_all_scripts;
}

bool Level::scripts_running() const {
    return !state_->machine->idle();
}

Result<EntityId> Level::spawn(std::string_view def, Args args) {
    return state_->spawner.spawn_now(def, std::move(args));
}

Entity* Level::find(EntityId id) const {
    return state_->find(id);
}

Entity* Level::find(std::string_view name) const {
    return state_->find(name);
}

std::vector<Entity*> Level::entities() const {
    std::vector<Entity*> all;
    all.reserve(state_->entities.size());
    for (const auto& [id, entity] : state_->entities) {
        all.push_back(entity.get());
    }
    return all;
}

EntityId Level::last_spawned() const {
    return EntityId{state_->last_id};
}

Entity* Level::player() const {
    return find(state_->player);
}

Entity* Level::find_actor(const Box& box, const std::function<bool(const Entity&)>& accept) const {
    const core::Bounds bounds = core::to_glm(box);
    return state_->actors.first(bounds, [&](const Entity& actor) {
        return collision::overlap(bounds, core::to_glm(actor.actor_box())) && accept(actor);
    });
}

float Level::gravity() const {
    return state_->gravity;
}

void Level::set_gravity(float gravity) {
    state_->gravity = gravity;
}

void Level::note_ignored(std::string_view feature) const {
    asset::note_ignored(state_->warnings(), state_->map ? state_->map->name : "", feature);
}

void Level::advance(Time step) {
    LevelState& state = *state_;
    const Time end = time() + std::max(step, Time{});
    const auto go_to = [&](Time moment) {
        for (SoundCue& cue : std::exchange(state.sounding, {})) {
            state.access.play(std::move(cue));
        }
        state.access.advance_substep(moment - time());
    };
    state.access.begin_step();
    for (Time next = (time() / tick + 1) * tick; next <= end; next += tick) {
        go_to(next);
        state.tick();
    }
    go_to(end);
    state.printed = std::exchange(state.printing, {});
    state.ignored = std::exchange(state.ignoring, {});
}

Time Level::time() const {
    return state_->now();
}

std::span<const Print> Level::prints() const {
    return state_->printed;
}

std::span<const IgnoredCall> Level::ignored_calls() const {
    return state_->ignored;
}

std::vector<SoundCue> Level::loops() const {
    std::vector<SoundCue> cues;
    for (const auto& [id, entity] : state_->entities) {
        idtech::EntityState::of(*entity).sounds.append_loops(cues);
    }
    return cues;
}

std::optional<Camera> Level::camera() const {
    const Entity* eye = active_camera() ? active_camera() : player();
    return eye ? std::optional{stock::view_from(*eye)} : std::nullopt;
}

std::vector<std::string> Level::cameras() const {
    std::vector<std::string> names;
    for (const auto& [id, entity] : state_->entities) {
        if (entity->is_a("idCamera")) {
            names.push_back(entity->name());
        }
    }
    return names;
}

Result<Camera> Level::camera(std::string_view name) const {
    const std::vector<std::string> names = cameras();
    const Result<std::size_t> chosen = asset::choose(names, name, "camera", map());
    DIORAMA_TRY(chosen);
    return stock::view_from(*find(names[*chosen]));
}

Entity* Level::active_camera() const {
    return find(state_->camera);
}

void Level::set_active_camera(const Entity* camera) {
    state_->camera = camera ? camera->id() : EntityId::none;
}

Color Level::veil() const {
    return state_->fade.at(time());
}

void Level::fade_to(Color veil, Time length) {
    const Color now = this->veil();
    state_->fade = {now.a == 0 ? Color{veil.r, veil.g, veil.b, 0} : now, veil, time(), length,
                    true};
}

std::vector<std::uint8_t> Level::save() const {
    return idtech::save(*state_);
}

Result<> Level::save(const std::filesystem::path& file) const {
    return output::write_file({file, output::Gate{state_->access.loader().files()}}, save());
}

Result<> Level::restore(std::span<const std::uint8_t> bytes, std::string_view name) {
    return idtech::restore(state_, bytes, name);
}

Result<> Level::restore(const std::filesystem::path& file) {
    const Result<core::Bytes> bytes = vfs::read_whole(file, state_->access.loader().limits());
    DIORAMA_TRY(bytes);
    return restore(*bytes, core::text_of(file));
}

} // namespace diorama
