// How an entity looks and sounds.
#include "asset/names.hpp"
#include "core/units.hpp"
#include "games/idtech/game/level_state.hpp"

namespace diorama::idtech {
namespace {

constexpr double highest_speed = 1000;
constexpr int channels_per_entity = 256;

std::shared_ptr<const asset::Asset> asset_of(const EntityState& body) {
    LevelState& state = *body.state;
    std::size_t primitives = body.primitives;
    if (state.map != nullptr && primitives == no_index) {
        const auto found = state.map->brush_models.find(body.model);
        primitives = found == state.map->brush_models.end() ? no_index : found->second;
    }
    if (state.map != nullptr && primitives < state.map->primitives.size()) {
        return state.library->primitives(*state.map, primitives);
    }
    // Editors give an entity its own name as a model, even when it has no brushes.
    if (body.model.empty() || body.model == body.args.text("name")) {
        return nullptr;
    }
    std::shared_ptr<const asset::Asset> asset = state.library->scenery.model(body.model, body.skin);
    state.budget.note_loaded(body.model + '\n' + body.skin, asset ? asset->footprint().shared : 0);
    return asset;
}

void begin(const EntityState& body, scene::SceneNode& actor, const Playing& playing) {
    const bool known = playing.sequence < actor.asset->info().sequences.size();
    actor.set_speed(playing.began, core::clamp_finite(playing.speed, 0.0, highest_speed));
    actor.instance->play({.sequence = known ? std::optional{playing.sequence} : std::nullopt,
                          .loop = known && playing.loop,
                          .in_place = body.in_place},
                         actor.clock.local(playing.began));
}

/// What hangs on its sockets moves with a change of its pose.
void note_bound_moved(const EntityState& body) {
    for (const EntityId id : body.bound) {
        body.state->actors.note_change(id);
        note_bound_moved(body.state->find(id)->body());
    }
}

void apply_tint(const EntityState& body) {
    if (scene::SceneNode* actor = body.actor()) {
        // A light's colour is for its glow alone.
        actor->tint = body.glow == InstanceId::none ? core::to_glm(body.color) : glm::vec4{1};
        actor->tint.a = core::clamp_finite(actor->tint.a, 0.0F, 1.0F);
        actor->shown = !body.hidden;
        actor->set_solid(body.solid);
    }
    if (scene::SceneNode* light = body.state->access.scene().find(body.glow)) {
        // It is off by being black: the stage's own light would come back with the last lamp gone.
        const float share = body.hidden ? 0 : body.glow_share;
        light->tint = glm::vec4{glm::vec3{core::to_glm(body.color)} * share, 1};
    }
}

std::uint64_t channel_of(const EntityState& body, int channel) {
    return channel > 0 ? static_cast<std::uint64_t>(body.id) * channels_per_entity + channel : 0;
}

const idtech::SoundShader* shader_of(LevelState& state, const std::string& sound) {
    if (!state.budget.may_load(sound)) {
        return nullptr;
    }
    const idtech::SoundShader* shader = state.library->scenery.sound(sound);
    std::size_t bytes = 0;
    for (std::size_t i = 0; shader != nullptr && i < shader->sounds.size(); ++i) {
        bytes += shader->sounds[i]->bytes.size();
    }
    state.budget.note_loaded(sound, bytes);
    return shader;
}

/// An entity's `s_` keys are for its speaker's channel.
std::optional<SoundCue> cue_for(const EntityState& body, std::string_view sound, int channel,
                                float draw) {
    const idtech::SoundShader* shader = shader_of(*body.state, std::string{sound});
    if (shader == nullptr || shader->sounds.empty()) {
        return std::nullopt;
    }
    static const Args no_keys;
    const Args& keys = channel == speaker_channel ? body.args : no_keys;
    const auto distance = [&](const char* key, float usual) {
        return keys.number(key) > 0 ? keys.number(key) * core::map_units_in_metre : usual;
    };
    const float decibels =
        keys.number("s_volume") != 0 ? keys.number("s_volume") : shader->decibels;
    const auto choice = static_cast<std::size_t>(draw * static_cast<float>(shader->sounds.size()));
    return SoundCue{.time = body.state->now(),
                    .sound = shader->sounds[std::min(choice, shader->sounds.size() - 1)],
                    .position = core::plain(glm::vec3{body.world()[3]}),
                    .volume = std::pow(10.0F, decibels / 20),
                    .min_distance = distance("s_mindistance", shader->min_distance),
                    .cutoff_distance = distance("s_maxdistance", shader->max_distance),
                    .positional = !shader->global && !keys.flag("s_global"),
                    .loops = channel > 0 && (shader->looping || keys.flag("s_looping")),
                    .channel = channel_of(body, channel)};
}

/// Each variant is a key, and takes its first choice without one. A wrong key warns.
asset::Setup setup_for(const asset::Asset& asset, const Args& args, asset::Loader& loader) {
    Variants variants;
    for (const asset::Variant* variant : loader.games().variants()) {
        const std::string_view wanted = args.text(variant->key);
        if (!wanted.empty() || !asset.choices(*variant).empty()) {
            variants.emplace(variant->name, wanted.empty() ? "0" : wanted);
        }
    }
    const Result<asset::Setup> setup = asset::choose_setup(asset, variants, loader.games());
    if (!setup) {
        loader.warnings().add(core::as_warning(setup.error()));
    }
    return setup ? *setup : asset::Setup{};
}

} // namespace

scene::SceneNode* EntityState::actor() const {
    return state->access.scene().find(instance);
}

void EntityState::destroy_visual() {
    if (scene::SceneNode* own = actor()) {
        scene::Scene& scene = state->access.scene();
        for (scene::SceneNode* attached : std::vector{own->attached}) {
            if (attached->role == scene::SceneNode::Role::added) {
                scene.detach(*attached);
            }
        }
        scene.remove(*own);
    }
    instance = InstanceId::none;
}

void EntityState::create_visual(bool typical) {
    destroy_visual();
    if (const auto asset = removed ? nullptr : asset_of(*this)) {
        const asset::Setup setup = setup_for(*asset, args, state->access.loader());
        scene::SceneNode& own =
            state->access.add(asset, {}, args.integer("team_color"), setup, model_born);

        const ModelInfo& info = asset->info();
        instance = own.id;
        scale = args.number("model_scale") > 0 ? args.number("model_scale") : info.map_units;
        if (const std::optional<std::size_t> first = asset->typical_sequence(setup);
            typical && first) {
            playing.sequence = *first;

            playing.loop = info.sequences[playing.sequence].loops;
        }
        if (!typical) {
            for (std::size_t i = 0; i < earlier.size(); ++i) {
                begin(*this, own, earlier[i]);
                own.catch_up(i + 1 < earlier.size() ? earlier[i + 1].began : before.began);
            }
            begin(*this, own, before);
            own.catch_up(playing.began);
        }
        begin(*this, own, playing);
        if (playing.began < state->now()) {
            own.catch_up(state->now());
        }
    }
    for (const EntityId child : bound) {
        static_cast<void>(state->find(child)->body().find_socket());
    }
    apply_tint(*this);
    place();
    state->budget.weigh(*this);
}

void EntityState::restart_visual() {
    model_born = state->now();
    earlier.clear();
    before = playing = {.began = model_born};
    create_visual(true);
}

void EntityState::set_glow(std::shared_ptr<const asset::Asset> light, const glm::mat4& frame) {
    state->setup->stage.remove(glow);
    glow = removed ? InstanceId::none
                   : state->access.add(std::move(light), {}, 0, {}, state->now()).id;
    glow_frame = frame;
    apply_tint(*this);
    place();
}

std::size_t EntityState::find_sequence(std::string_view sequence) const {
    const scene::SceneNode* own = actor();
    if (own == nullptr || sequence.empty()) {
        return no_index;
    }
    const std::string declared = state->library->scenery.sequence_of(model, sequence);
    const Result<asset::Playback> found = asset::choose_playback(
        own->asset->info(), {declared.empty() ? std::string{sequence} : declared});
    return found ? found->sequence.value_or(no_index) : no_index;
}

Time EntityState::length_of(std::size_t sequence) const {
    const scene::SceneNode* own = actor();
    return own && sequence < own->asset->info().sequences.size()
               ? own->asset->info().sequences[sequence].duration
               : Time{};
}

float EntityState::move_speed_of(std::size_t sequence) const {
    return sequence == no_index ? 0 : actor()->asset->move_speed(sequence, actor()->setup) * scale;
}

void EntityState::resume_loop(int channel, const std::string& sound, float draw) {
    if (const std::optional<SoundCue> cue = cue_for(*this, sound, channel, draw)) {
        loops[channel] = {sound, draw, *cue};
        channels.insert(channel);
        state->sounding.push_back(*cue);
    }
}

} // namespace diorama::idtech

namespace diorama {

void Entity::set_model(std::string_view model) {
    if (!model.empty() && !body_->state->budget.has_room()) {
        return;
    }
    body_->model = model;
    body_->primitives = idtech::no_index;
    body_->restart_visual();
}

void Entity::set_skin(std::string_view skin) {
    if (!body_->state->budget.has_room()) {
        return;
    }
    body_->skin = skin;
    body_->create_visual(false);
}

InstanceId Entity::instance() const {
    return body_->instance;
}

std::optional<Time> Entity::play(std::string_view sequence, bool loop, double speed) {
    idtech::EntityState& body = *body_;
    const std::size_t index = body.find_sequence(sequence);
    if (index == idtech::no_index) {
        return std::nullopt;
    }
    // One that plays in place begins each sequence anew.
    if (!body.actor()->asset->info().actors.empty() && !body.in_place &&
        body.before.sequence != idtech::no_index && body.state->budget.has_room()) {
        body.earlier.push_back(body.before);
        body.state->budget.add(body, 2 * sizeof(idtech::Playing));
    }
    body.before = std::exchange(body.playing, {index, loop, body.state->now(), speed});
    idtech::begin(body, *body.actor(), body.playing);
    idtech::note_bound_moved(body);
    return core::from_seconds(core::to_milliseconds(body.length_of(index)) / 1000 / speed);
}

std::string Entity::sequence() const {
    const scene::SceneNode* actor = body_->actor();
    const std::optional<std::size_t> index = actor ? actor->instance->sequence() : std::nullopt;
    return actor && index ? actor->asset->info().sequences[*index].name : "";
}

Color Entity::color() const {
    return body_->color;
}

void Entity::set_color(Color color) {
    body_->color = color;
    idtech::apply_tint(*body_);
}

bool Entity::hidden() const {
    return body_->hidden;
}

void Entity::set_hidden(bool hidden) {
    body_->hidden = hidden;
    idtech::apply_tint(*body_);
    for (const EntityId id : body_->attachments) {
        if (Entity* child = level().find(id); child != nullptr && child->master() == this) {
            child->set_hidden(hidden);
        }
    }
}

void Entity::set_solid(bool solid) {
    body_->solid = solid;
    idtech::apply_tint(*body_);
}

bool Entity::play_sound(std::string_view sound, int channel) {
    idtech::EntityState& body = *body_;
    channel = std::clamp(channel, 0, idtech::channels_per_entity - 1);
    const float draw = random();
    const std::optional<SoundCue> cue =
        sound.empty() || body.removed ? std::nullopt : idtech::cue_for(body, sound, channel, draw);
    if (!cue || (channel > 0 && !body.state->budget.take_channel(body, channel))) {
        return false;
    }
    body.loops.erase(channel);
    if (cue->loops) {
        body.loops[channel] = {std::string{sound}, draw, *cue};
    }
    body.state->sounding.push_back(*cue);
    return true;
}

void Entity::stop_sound(int channel) {
    idtech::EntityState& body = *body_;
    for (const int used : std::set{body.channels}) {
        if (channel == 0 || channel == used) {
            body.state->sounding.push_back(
                {.time = body.state->now(), .channel = idtech::channel_of(body, used)});
            body.channels.erase(used);
            body.loops.erase(used);
        }
    }
}

} // namespace diorama
