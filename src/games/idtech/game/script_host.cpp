// The level, as its scripts see it.
#include "core/listing.hpp"
#include "games/idtech/game/level_state.hpp"
#include "games/idtech/script/machine.hpp"

namespace diorama::idtech {
namespace {

using Values = std::span<const ScriptValue>;

void fade(LevelState& state, Values values, float alpha) {
    const Vec3 color = std::get<Vec3>(values[0]);
    const Color now = state.fade.at(state.now());
    // The first fade begins at the other end, so that a scene can open with fadeIn alone.
    const float from = state.fade.used ? now.a : 1 - alpha;
    const bool clear = !state.fade.used || now.a == 0;
    state.fade = {clear ? Color{color.x, color.y, color.z, from} : now,
                  {color.x, color.y, color.z, alpha},
                  state.now(),
                  core::from_seconds(std::get<float>(values[1])),
                  true};
}

struct SysEvent {
    std::string_view name;
    std::string_view signature;
    ScriptValue (*call)(LevelState&, Values);
};

/// For an event that gives nothing back.
template <auto Act>
ScriptValue acting(LevelState& state, Values values) {
    Act(state, values);
    return {};
}

void trigger(LevelState& state, Values values) {
    state.find(std::get<EntityId>(values[0]))->trigger(state.find(state.player));
}

void set_camera(LevelState& state, Values values) {
    const Entity& entity = *state.find(std::get<EntityId>(values[0]));
    if (entity.is_a("idCamera")) {
        state.camera = entity.id();
    } else {
        entity.warn("not-a-camera", "setCamera needs a camera, such as a func_cameraview");
    }
}

void first_person(LevelState& state, Values /*values*/) {
    state.camera = EntityId::none;
}

void fade_in(LevelState& state, Values values) {
    fade(state, values, 0);
}

void fade_out(LevelState& state, Values values) {
    fade(state, values, 1);
}

ScriptValue difficulty_level(LevelState& state, Values /*values*/) {
    return static_cast<float>(state.difficulty->level());
}

void fade_to(LevelState& state, Values values) {
    const Vec3 color = std::get<Vec3>(values[0]);
    state.setup->level.fade_to({color.x, color.y, color.z, std::get<float>(values[1])},
                               core::from_seconds(std::get<float>(values[2])));
}

void set_global(LevelState& state, Values values) {
    auto& globals = state.cache->scenery.globals();
    if (const float index = std::get<float>(values[0]);
        index >= 0 && index < static_cast<float>(globals.size())) {
        globals[static_cast<std::size_t>(index)] = std::get<float>(values[1]);
    }
}

/// The first after the given one that has the key, with the value. Either may be empty for any.
ScriptValue next_entity(LevelState& state, Values values) {
    const auto& key = std::get<std::string>(values[0]);
    const auto& value = std::get<std::string>(values[1]);
    for (auto next = state.entities.upper_bound(std::get<EntityId>(values[2]));
         next != state.entities.end(); ++next) {
        const Arg* arg = std::as_const(*next->second).args().find(key);
        if (key.empty() || (arg != nullptr && (value.empty() || arg->value == value))) {
            return next->first;
        }
    }
    return EntityId::none;
}

ScriptValue trace_fraction(LevelState& state, Values /*values*/) {
    const auto [from, to] = state.trace_ends;
    return state.traced
               ? state.traced->distance / glm::distance(core::to_glm(from), core::to_glm(to))
               : 1.0F;
}

/// A box is traced as its middle is. The last argument is an entity to pass through.
ScriptValue trace(LevelState& state, Values values) {
    const auto [from, to] =
        state.trace_ends = {std::get<Vec3>(values[0]), std::get<Vec3>(values[1])};
    const glm::vec3 way = core::to_glm(to) - core::to_glm(from);
    Entity* const passed = state.find(std::get<EntityId>(values.back()));
    const bool was_solid = passed != nullptr && passed->solid();
    if (was_solid) {
        passed->set_solid(false);
    }
    state.traced = state.setup->stage.cast_ray(from, core::plain(way), glm::length(way));
    if (was_solid) {
        passed->set_solid(true);
    }
    return trace_fraction(state, values);
}

ScriptValue traced_entity(LevelState& state, Values /*values*/) {
    const auto found = std::ranges::find_if(state.entities, [&](const auto& one) {
        return state.traced && one.second->instance() == state.traced->instance;
    });
    return found == state.entities.end() ? EntityId::none : found->first;
}

constexpr auto sys_events = std::to_array<SysEvent>({
    {"trigger", "-e", acting<trigger>},
    {"setCamera", "-e", acting<set_camera>},
    {"firstPerson", "-", acting<first_person>},
    {"fadeIn", "-vf", acting<fade_in>},
    {"fadeOut", "-vf", acting<fade_out>},
    {"fadeTo", "-vff", acting<fade_to>},
    {"getDifficultyLevel", "f", difficulty_level},
    {"setShaderParm", "-ff", acting<set_global>},
    {"getNextEntity", "EssE", next_entity},
    {"trace", "fvvvvfE", trace},
    {"tracePoint", "fvvfE", trace},
    {"getTraceFraction", "f", trace_fraction},
    {"getTraceEntity", "E", traced_entity},
    {"getTraceEndPos", "v",
     [](LevelState& state, Values) -> ScriptValue {
         return state.traced ? state.traced->position : state.trace_ends[1];
     }},
    {"getTraceNormal", "v",
     [](LevelState& state, Values) -> ScriptValue {
         return state.traced ? state.traced->normal : Vec3{};
     }},
});

class ScriptHost final : public script::Host {
public:
    explicit ScriptHost(LevelState& state) : state_{state} {}

    EntityId find(std::string_view name) const override {
        const Entity* entity = state_.find(name);
        return entity ? entity->id() : EntityId::none;
    }

    const Args* args_of(EntityId id) const override {
        const Entity* entity = state_.find(id);
        return entity ? &entity->args() : nullptr;
    }

    bool is_busy(EntityId id) const override {
        const Entity* entity = state_.find(id);
        return entity != nullptr && entity->busy();
    }

    EntityId spawn(std::string_view def, Args args) override {
        const Result<EntityId> spawned = state_.spawner.spawn_now(def, std::move(args));
        if (!spawned) {
            report(spawned.error());
        }
        return spawned ? *spawned : EntityId::none;
    }

    ScriptValue send(EntityId target, std::string_view event, Values values) override {
        if (target == EntityId::none) {
            return std::ranges::find(sys_events, event, &SysEvent::name)->call(state_, values);
        }
        Entity& entity = *state_.find(target);
        const auto* handler = state_.setup->classes.handler(*EntityState::of(entity).chain, event);
        if (handler == nullptr) {
            ignore(target, event);
        }
        return handler ? handler->call(entity, values) : ScriptValue{};
    }

    void ignore(EntityId target, std::string_view event) override {
        if (const Entity* entity = state_.find(target);
            state_.ignoring.size() < scene::most_in_a_step) {
            state_.ignoring.push_back(
                {state_.now(), std::string{event}, entity ? entity->name() : ""});
        }
        const std::string code = "script-events-ignored";
        state_.warnings().add_to_list(
            code, std::string{event}, [&](const std::vector<std::string>& events) {
                return core::warning(code, {state_.map ? state_.map->name : ""},
                                     "scripts called events that do nothing here: " +
                                         core::some_of(events, 8),
                                     "`diorama trace --show events` lists each call");
            });
    }

    void print(std::string text) override {
        if (state_.printing.size() < scene::most_in_a_step) {
            state_.printing.push_back({state_.now(), std::move(text)});
        } else {
            state_.warnings().add(scene::step_overflow());
        }
    }

    std::size_t refusals() const override { return state_.budget.refusals(); }

    void report(Diagnostic diagnostic) override { state_.warnings().add(std::move(diagnostic)); }

private:
    LevelState& state_;
};

} // namespace

void start_scripts(LevelState& state) {
    script::HostEvents events{.of_entities = state.setup->classes.events()};
    for (const SysEvent& event : sys_events) {
        events.of_sys.push_back({std::string{event.name}, std::string{event.signature}});
    }
    state.script_host = std::make_unique<ScriptHost>(state);
    state.machine =
        std::make_unique<script::Machine>(*state.script_host, std::move(events),
                                          state.access.loader().files(), state.random(0).next());
}

} // namespace diorama::idtech
