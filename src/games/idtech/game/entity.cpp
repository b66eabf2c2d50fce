// An entity's life: spawning, its name, timers, targets and removal.
#include "games/idtech/game/angles.hpp"
#include "games/idtech/game/level_state.hpp"
#include "games/idtech/game/origin.hpp"
#include "games/idtech/script/machine.hpp"

namespace diorama {
namespace {

constexpr int deepest_trigger = 64;
constexpr std::size_t most_triggers_in_a_row = 1'000'000;

} // namespace

Entity* detail::find_beside(const Entity& entity, EntityId id) {
    return entity.level().find(id);
}

bool idtech::EntityState::is_a(std::string_view class_name) const {
    return std::ranges::find(*chain, class_name, &EntityClass::name) != chain->end();
}

Entity::Entity() : state_{std::make_unique<idtech::EntityState>()} {}
Entity::~Entity() = default;

void Entity::spawn() {
    const Args& args = state_->args;
    state_->level->spawner.register_entity(*this);
    state_->transform.set_local(idtech::frame_in(args));
    state_->visual.spawn();
    idtech::spawn_attachments(*this);
    if (!args.text("s_shader").empty() && !args.flag("s_waitfortrigger")) {
        play_sound(args.text("s_shader"), speaker_channel);
    }
}

Level& Entity::level() const {
    return state_->level->setup->level;
}

EntityId Entity::id() const {
    return state_->id;
}

const std::string& Entity::name() const {
    return state_->name;
}

const std::string& Entity::class_name() const {
    return state_->chain->back()->name;
}

bool Entity::is_a(std::string_view class_name) const {
    return state_->is_a(class_name);
}

bool Entity::is_placeholder() const {
    return state_->placeholder;
}

Args& Entity::args() {
    if (state_->level != nullptr) {
        state_->level->actors.note_change(id()); // Its size is among them.
    }
    return state_->args;
}

const Args& Entity::args() const {
    return state_->args;
}

void Entity::set_key(std::string key, std::string value, std::string origin) {
    state_->level->budget.set_key(*state_, std::move(key), std::move(value), std::move(origin));
}

bool Entity::rename(const std::string& name) {
    auto& names = state_->level->names;
    if (state_->removed || name.empty() || name == "NULL" || name == "null_entity" ||
        names.emplace(name, id()).first->second != id()) {
        return false;
    }
    if (name != state_->name) {
        names.erase(std::exchange(state_->name, name));
    }
    return true;
}

void Entity::remove() {
    idtech::EntityState& own = *state_;
    idtech::LevelState& state = *own.level;
    if (std::exchange(own.leaving, true)) {
        return;
    }
    state.machine->release(id());
    own.removed = true;
    for (const EntityId id : own.transform.take_bound()) {
        if (Entity* child = state.find(id)) {
            child->remove();
        }
    }
    stop_sound();
    own.visual.remove();
    own.transform.unlink();
    state.names.erase(own.name);
    state.spawner.slots.free(own.slot);
    state.actors.remove(own.id);
    state.timers.cancel_all(own.id);
    state.departed.push_back(std::move(state.entities.extract(own.id).mapped()));
}

void Entity::set_thinking(bool thinking) {
    if (thinking) {
        state_->level->thinkers.insert(id());
    } else {
        state_->level->thinkers.erase(id());
    }
}

bool Entity::thinking() const {
    return state_->level->thinkers.contains(id());
}

void Entity::make_actor() {
    if (!state_->removed) {
        state_->level->actors.add(*this);
    }
}

void Entity::signal_touch() {
    state_->level->machine->raise(id(), idtech::script::Signal::touch);
}

void Entity::signal_door(bool open, bool has_arrived) {
    using idtech::script::Signal;
    state_->level->machine->raise(id(), has_arrived ? (open ? Signal::open : Signal::closed)
                                                    : (open ? Signal::opening : Signal::closing));
}

std::string Entity::script_method(std::string_view name) const {
    return state_->level->machine->method_of(id(), name);
}

void Entity::set_timer(const std::string& timer, Time delay, const Entity* activator) {
    idtech::LevelState& state = *state_->level;
    if (!state_->removed) {
        state.timers.set(state.now() + std::max(delay, Time{}),
                         {id(), timer, activator ? activator->id() : EntityId::none});
    }
}

void Entity::cancel_timer(const std::string& timer) {
    state_->level->timers.cancel(id(), timer);
}

float Entity::random() {
    return state_->random.unit();
}

void Entity::warn(std::string code, std::string_view message) const {
    state_->level->warnings().add(core::warning(std::move(code), idtech::place_of(args()),
                                                fmt::format("\"{}\": {}", name(), message)));
}

std::vector<Entity*> Entity::targets() const {
    std::vector<Entity*> alive;
    for (const EntityId id : state_->targets) {
        if (Entity* target = state_->level->find(id)) {
            alive.push_back(target);
        }
    }
    return alive;
}

void Entity::add_target(const Entity& target) {
    state_->targets.push_back(target.id());
    state_->level->budget.add(*state_, 2 * sizeof(EntityId));
}

void Entity::trigger(Entity* activator) {
    idtech::LevelState& state = *state_->level;
    if (state_->removed) {
        return;
    }
    state.triggers_in_a_row = state.trigger_depth == 0 ? 0 : state.triggers_in_a_row + 1;
    if (state.trigger_depth >= deepest_trigger) {
        warn("trigger-cycle", "entities trigger one another without end, and are stopped here");
        state.triggers_in_a_row = most_triggers_in_a_row;
    }
    if (state.triggers_in_a_row < most_triggers_in_a_row) {
        ++state.trigger_depth;
        state.machine->raise(id(), idtech::script::Signal::trigger);
        on_trigger(activator);
        --state.trigger_depth;
    }
}

// NOLINTNEXTLINE(readability-make-member-function-const): it may be among its own targets.
void Entity::trigger_targets(Entity* activator) {
    for (Entity* target : targets()) {
        target->trigger(activator);
    }
}

} // namespace diorama
