#include "games/idtech/game/level_state.hpp"

#include "core/try.hpp"
#include "games/idtech/script/machine.hpp"

namespace diorama::idtech {
namespace {

/// Visits the entities of a set that the visits may change, in order.
void for_each(const LevelState& state, std::set<EntityId>& ids, const auto& visit) {
    const EntityId last{state.last_id};
    for (auto next = ids.begin(); next != ids.end() && *next <= last;) {
        const EntityId id = *next;
        if (Entity* entity = state.find(id)) {
            visit(*entity);
        } else {
            ids.erase(next);
        }
        next = ids.upper_bound(id);
    }
}

Result<> compile_at(LevelState& state, const vfs::Location& location) {
    const Result<vfs::File> file = state.access.loader().files().read(location);
    DIORAMA_TRY(file);
    return state.machine->compile(*file);
}

} // namespace

LevelSetup::LevelSetup(Level& its_level, Stage& its_stage, LevelOptions given)
    : level{its_level}, stage{its_stage}, options{std::move(given)},
      classes{options.classes.all()} {}

Color Fade::at(Time time) const {
    const float share =
        time >= began + length ? 1 : core::to_seconds(time - began) / core::to_seconds(length);
    return core::plain(glm::mix(core::to_glm(from), core::to_glm(to), share));
}

LevelState::LevelState(std::shared_ptr<const LevelSetup> shared)
    : setup{std::move(shared)}, access{setup->stage}, cache{MapCache::of(access.loader())},
      budget{access.loader().limits(), warnings()} {
    difficulty.emplace(std::clamp(setup->options.difficulty.value_or(0), 0, hardest_difficulty),
                       Map{}, cache->decls, warnings());
    start_scripts(*this);
    has_all_scripts = setup->options.scripts;
}

void LevelState::compile_game_scripts() {
    if (const std::optional<vfs::Location> location =
            script::game_script(access.loader().files())) {
        if (const Result<> compiled = compile_at(*this, *location); !compiled) {
            note_failure(compiled.error());
        }
    }
}

void LevelState::note_failure(const Diagnostic& error) {
    Diagnostic warning = core::as_warning(error);
    warning.advice += warning.advice.empty() ? "" : "; ";
    warning.advice += "the map plays without this script";
    warnings().add(std::move(warning));
    has_all_scripts = false;
}

LevelState::~LevelState() {
    if (!entities.empty()) {
        access.scene().portal_sky.reset();
        access.scene().shadow_lights.clear();
    }
    for (const auto& [id, entity] : entities) {
        setup->stage.remove(entity->instance());
        setup->stage.remove(EntityState::of(*entity).visual.light());
    }
    for (const InstanceId instance : scenery) {
        setup->stage.remove(instance);
    }
}

core::Random LevelState::random(std::uint64_t key) const {
    // The scenes' streams are keyed from zero up.
    return core::Random{access.loader().options().seed}.keyed(UINT64_MAX).keyed(key);
}

Entity* LevelState::find(EntityId id) const {
    const auto found = entities.find(id);
    return found == entities.end() ? nullptr : found->second.get();
}

Entity* LevelState::find(std::string_view name) const {
    const auto found = names.find(name);
    return found == names.end() ? nullptr : find(found->second);
}

Result<> LevelState::open_map(std::string_view path, std::optional<int> level_of_difficulty) {
    const Result<MapFile*> file = cache->map(path);
    DIORAMA_TRY(file);
    const Result<int> chosen = choose_difficulty(level_of_difficulty, (*file)->map, (*file)->name);
    DIORAMA_TRY(chosen);
    map = *file;
    cache->scenery.set_map(map->location);
    cache->scenery.prepare(map->map);
    difficulty.emplace(*chosen, map->map, cache->decls, warnings());
    return {};
}

Result<> LevelState::compile(std::string_view path) {
    const std::optional<vfs::Location> location = access.loader().files().find(path);
    Result<> compiled = location ? compile_at(*this, *location)
                                 : core::error("file-missing", {path},
                                               "there is no such script in the data layers");
    if (compiled) {
        scripts.emplace_back(path);
    }
    return compiled;
}

std::vector<SoundCue> LevelState::silence() {
    for (const auto& [id, entity] : entities) {
        entity->stop_sound();
    }
    return std::move(sounding);
}

void LevelState::tick() {
    actors.note_all_changed(); // A host may have kept their keys, and changed them since.
    for_each(*this, on_sockets,
             [](Entity& entity) { EntityState::of(entity).transform.update_stage(Level::tick); });
    for_each(*this, thinkers, [](Entity& entity) { entity.think(); });
    timers.ring_until(now(), [this](const Timer& timer) {
        if (Entity* owner = find(timer.owner)) {
            owner->on_timer(timer.name, find(timer.activator));
        }
    });
    machine->run(now());
    std::erase_if(audible, [this](EntityId id) {
        return find(id) == nullptr || !state_of(id).sounds.update();
    });
    for (const auto& entity : std::exchange(departed, {})) {
        budget.release(EntityState::of(*entity));
    }
}

} // namespace diorama::idtech
