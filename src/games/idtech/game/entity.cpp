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
    return entity.body().state->find(id);
}

bool idtech::EntityState::is_a(std::string_view class_name) const {
    return std::ranges::find(*chain, class_name, &EntityClass::name) != chain->end();
}

Entity::Entity() : body_{std::make_unique<idtech::EntityState>()} {}
Entity::~Entity() = default;

void Entity::spawn() {
    idtech::EntityState& body = *body_;
    const Args& args = body.args;
    body.state->register_entity(*this);
    body.set_local(idtech::frame_in(args));

    const Vec3 tint = args.vector("_color", {1, 1, 1});
    body.color = {tint.x, tint.y, tint.z, args.number("shaderParm3", 1)};
    body.hidden = args.flag("hide");
    body.solid = args.flag("solid", true) && !args.flag("noclipmodel");
    body.model = args.text("model");
    body.skin = args.text("skin");
    body.restart_visual();

    idtech::spawn_attachments(*this);
    if (!args.text("s_shader").empty() && !args.flag("s_waitfortrigger")) {
        play_sound(args.text("s_shader"), idtech::speaker_channel);
    }
}

Level& Entity::level() const {
    return body_->state->setup->level;
}

EntityId Entity::id() const {
    return body_->id;
}

const std::string& Entity::name() const {
    return body_->name;
}

const std::string& Entity::class_name() const {
    return body_->chain->back()->name;
}

bool Entity::is_placeholder() const {
    return body_->placeholder;
}

Args& Entity::args() {
    if (body_->state != nullptr) {
        body_->state->actors.note_change(id()); // Its size is among them.
    }
    return body_->args;
}

const Args& Entity::args() const {
    return body_->args;
}

bool Entity::rename(const std::string& name) {
    auto& names = body_->state->names;
    if (body_->removed || name.empty() || name == "NULL" || name == "null_entity" ||
        names.emplace(name, id()).first->second != id()) {
        return false;
    }
    if (name != body_->name) {
        names.erase(std::exchange(body_->name, name));
    }
    return true;
}

void Entity::remove() {
    idtech::EntityState& body = *body_;
    idtech::LevelState& state = *body.state;
    if (std::exchange(body.leaving, true)) {
        return;
    }
    state.machine->release(id());
    body.removed = true;
    for (const EntityId id : std::exchange(body.bound, {})) {
        if (Entity* child = state.find(id)) {
            child->remove();
        }
    }
    stop_sound();
    body.destroy_visual();
    state.setup->stage.remove(body.glow);
    body.unlink();
    state.names.erase(body.name);
    state.slots.free(body.slot);
    state.actors.remove(body.id);
    state.timers.cancel_all(body.id);
    state.departed.push_back(std::move(state.entities.extract(body.id).mapped()));
}

void Entity::set_thinking(bool thinking) {
    if (thinking) {
        body_->state->thinkers.insert(id());
    } else {
        body_->state->thinkers.erase(id());
    }
}

void Entity::set_timer(const std::string& timer, Time delay, const Entity* activator) {
    idtech::LevelState& state = *body_->state;
    if (!body_->removed) {
        state.timers.set(state.now() + std::max(delay, Time{}),
                         {id(), timer, activator ? activator->id() : EntityId::none});
    }
}

void Entity::cancel_timer(const std::string& timer) {
    body_->state->timers.cancel(id(), timer);
}

float Entity::random() {
    return body_->random.unit();
}

void Entity::warn(std::string code, std::string_view message) const {
    body_->state->warnings().add(core::warning(std::move(code), idtech::place_of(args()),
                                               fmt::format("\"{}\": {}", name(), message)));
}

std::vector<Entity*> Entity::targets() const {
    std::vector<Entity*> alive;
    for (const EntityId id : body_->targets) {
        if (Entity* target = body_->state->find(id)) {
            alive.push_back(target);
        }
    }
    return alive;
}

void Entity::add_target(const Entity& target) {
    body_->targets.push_back(target.id());
    body_->state->budget.add(*body_, 2 * sizeof(EntityId));
}

void Entity::trigger(Entity* activator) {
    idtech::LevelState& state = *body_->state;
    if (body_->removed) {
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
