// The public Entity: its model, its light and its sounds.
#include "games/idtech/game/level_state.hpp"

namespace diorama {

using idtech::no_index;

void Entity::set_model(std::string_view model) {
    state_->visual.set_model(model);
}

void Entity::set_skin(std::string_view skin) {
    state_->visual.set_skin(skin);
}

InstanceId Entity::instance() const {
    return state_->visual.instance();
}

std::optional<Time> Entity::play(std::string_view sequence, bool loop, double speed) {
    idtech::EntityVisual& visual = state_->visual;
    const std::size_t index = visual.find_sequence(sequence);
    if (index == no_index) {
        return std::nullopt;
    }
    visual.play(index, loop, speed);
    return core::from_seconds(core::to_milliseconds(visual.length_of(index)) / 1000 / speed);
}

std::string Entity::sequence() const {
    const scene::SceneNode* node = state_->visual.node();
    const std::optional<std::size_t> index = node ? node->instance->sequence() : std::nullopt;
    return node && index ? node->asset->info().sequences[*index].name : "";
}

bool Entity::has_sequence(std::string_view sequence) const {
    return state_->visual.find_sequence(sequence) != no_index;
}

Time Entity::sequence_length(std::string_view sequence) const {
    return state_->visual.length_of(state_->visual.find_sequence(sequence));
}

float Entity::sequence_speed(std::string_view sequence) const {
    return state_->visual.move_speed_of(state_->visual.find_sequence(sequence));
}

bool Entity::is_looping() const {
    return state_->visual.playing().loop;
}

bool Entity::is_looping(std::string_view sequence, double speed) const {
    const auto& playing = state_->visual.playing();
    return playing.loop && playing.speed == speed &&
           playing.sequence == state_->visual.find_sequence(sequence);
}

void Entity::play_in_place() {
    state_->visual.play_in_place();
}

Color Entity::color() const {
    return state_->visual.color();
}

void Entity::set_color(Color color) {
    state_->visual.set_color(color);
}

float Entity::shader_parm(int index) const {
    return state_->visual.parm(index);
}

void Entity::set_shader_parm(int index, float value) {
    state_->visual.set_parm(index, value);
}

void Entity::set_shadows(bool casts) {
    state_->visual.set_shadows(casts);
}

bool Entity::solid() const {
    return state_->visual.solid();
}

bool Entity::hidden() const {
    return state_->visual.hidden();
}

void Entity::set_hidden(bool hidden) {
    state_->visual.set_hidden(hidden);
    for (const EntityId id : state_->attachments) {
        if (Entity* child = level().find(id); child != nullptr && child->master() == this) {
            child->set_hidden(hidden);
        }
    }
}

void Entity::set_solid(bool solid) {
    state_->visual.set_solid(solid);
}

void Entity::set_light(LightKind kind, const Mat4& shape, const LightLook& look) {
    state_->visual.set_light(kind, core::to_glm(shape), look);
}

void Entity::set_light_level(float level) {
    state_->visual.set_light_level(level);
}

bool Entity::play_sound(std::string_view sound, int channel) {
    return state_->sounds.play(sound, channel);
}

void Entity::stop_sound(int channel) {
    state_->sounds.stop(channel);
}

Time Entity::sound_left(int channel) const {
    return state_->sounds.left(channel);
}

void Entity::fade_sound(int channel, float decibels, Time length) {
    state_->sounds.fade(channel, decibels, length);
}

bool Entity::is_sound_looping(int channel) const {
    return state_->sounds.is_looping(channel);
}

} // namespace diorama
