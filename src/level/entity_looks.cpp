// How an entity looks and sounds.
#include "level/state.hpp"
#include "stage/names.hpp"
#include "stage/units.hpp"

namespace diorama::level {
namespace {

constexpr double highest_speed = 1000;
constexpr int channels_per_entity = 256;

std::shared_ptr<const stage::Asset> asset_of(const Body& body) {
    State& state = *body.state;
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
    std::shared_ptr<const stage::Asset> asset = state.library->scenery.model(body.model, body.skin);
    state.budget.note_loaded(body.model + '\n' + body.skin, asset ? asset->footprint().shared : 0);
    return asset;
}

void begin(const Body& body, stage::Actor& actor, const Playing& playing) {
    const bool known = playing.sequence < actor.asset->info().sequences.size();
    actor.set_speed(playing.began, core::confine(playing.speed, 0.0, highest_speed));
    actor.instance->play({.sequence = known ? std::optional{playing.sequence} : std::nullopt,
                          .loop = known && playing.loop,
                          .in_place = body.in_place},
                         actor.clock.local(playing.began));
}

/// What hangs on its sockets moves with a change of its pose.
void note_bound_moved(const Body& body) {
    for (const EntityId id : body.bound) {
        body.state->actors.note_change(id);
        note_bound_moved(body.state->find(id)->body());
    }
}

void paint(const Body& body) {
    if (stage::Actor* actor = body.actor()) {
        // A light's colour is for its glow alone.
        actor->tint = body.glow == InstanceId::none ? core::to_glm(body.color) : glm::vec4{1};
        actor->tint.a = core::confine(actor->tint.a, 0.0F, 1.0F);
        actor->shown = !body.hidden;
        actor->set_solid(body.solid);
    }
    if (stage::Actor* light = body.state->backstage.scene().find(body.glow)) {
        // It is off by being black: the stage's own light would come back with the last lamp gone.
        const float share = body.hidden ? 0 : body.glow_share;
        light->tint = glm::vec4{glm::vec3{core::to_glm(body.color)} * share, 1};
    }
}

std::uint64_t channel_of(const Body& body, int channel) {
    return channel > 0 ? static_cast<std::uint64_t>(body.id) * channels_per_entity + channel : 0;
}

const idtech::SoundShader* shader_of(State& state, const std::string& sound) {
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
std::optional<SoundCue> cue_for(const Body& body, std::string_view sound, int channel, float draw) {
    const idtech::SoundShader* shader = shader_of(*body.state, std::string{sound});
    if (shader == nullptr || shader->sounds.empty()) {
        return std::nullopt;
    }
    static const Args no_keys;
    const Args& keys = channel == speaker_channel ? body.args : no_keys;
    const auto distance = [&](const char* key, float usual) {
        return keys.number(key) > 0 ? keys.number(key) * stage::map_units_in_metre : usual;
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

} // namespace

stage::Actor* Body::actor() const {
    return state->backstage.scene().find(instance);
}

void Body::undress() {
    if (stage::Actor* own = actor()) {
        stage::Scene& scene = state->backstage.scene();
        for (stage::Actor* hung : std::vector{own->hung}) {
            if (hung->role == stage::Actor::Role::added) {
                scene.detach(*hung);
            }
        }
        scene.remove(*own);
    }
    instance = InstanceId::none;
}

void Body::dress(bool typical) {
    undress();
    if (const auto asset = removed ? nullptr : asset_of(*this)) {
        const InstanceOptions options{.team = args.integer("team_color"),
                                      .doodad_set = std::string{args.text("doodad_set")},
                                      .actor = std::string{args.text("actor")}};
        Result<stage::Actor*> added = state->backstage.add(asset, options, model_born);
        if (!added) {
            state->warnings().add(core::as_warning(added.error()));
            added = state->backstage.add(asset, {.team = options.team}, model_born);
        }
        stage::Actor& own = **added;
        const ModelInfo& info = asset->info();
        instance = own.id;
        scale = args.number("model_scale") > 0 ? args.number("model_scale") : info.map_units;
        if (typical && !info.showcase.empty()) {
            const std::size_t first = info.showcase.front();
            playing.sequence = info.actors.empty()
                                   ? first
                                   : info.actors[own.setup.actor].typical_sequence.value_or(first);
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
    paint(*this);
    place();
    state->budget.weigh(*this);
}

void Body::dress_anew() {
    model_born = state->now();
    earlier.clear();
    before = playing = {.began = model_born};
    dress(true);
}

void Body::set_glow(std::shared_ptr<const stage::Asset> light, const glm::mat4& frame) {
    state->setup->stage.remove(glow);
    glow = removed ? InstanceId::none
                   : (*state->backstage.add(std::move(light), {}, state->now()))->id;
    glow_frame = frame;
    paint(*this);
    place();
}

std::size_t Body::find_sequence(std::string_view sequence) const {
    const stage::Actor* own = actor();
    if (own == nullptr || sequence.empty()) {
        return no_index;
    }
    const std::string declared = state->library->scenery.sequence_of(model, sequence);
    const Result<stage::Playback> found = stage::choose_playback(
        own->asset->info(), {declared.empty() ? std::string{sequence} : declared});
    return found ? found->sequence.value_or(no_index) : no_index;
}

Time Body::length_of(std::size_t sequence) const {
    const stage::Actor* own = actor();
    return own && sequence < own->asset->info().sequences.size()
               ? own->asset->info().sequences[sequence].duration
               : Time{};
}

float Body::move_speed_of(std::size_t sequence) const {
    return sequence == no_index ? 0 : actor()->asset->move_speed(sequence, actor()->setup) * scale;
}

void Body::resume_loop(int channel, const std::string& sound, float draw) {
    if (const std::optional<SoundCue> cue = cue_for(*this, sound, channel, draw)) {
        loops[channel] = {sound, draw, *cue};
        channels.insert(channel);
        state->sounding.push_back(*cue);
    }
}

} // namespace diorama::level

namespace diorama {

void Entity::set_model(std::string_view model) {
    if (!model.empty() && !body_->state->budget.has_room()) {
        return;
    }
    body_->model = model;
    body_->primitives = level::no_index;
    body_->dress_anew();
}

void Entity::set_skin(std::string_view skin) {
    if (!body_->state->budget.has_room()) {
        return;
    }
    body_->skin = skin;
    body_->dress(false);
}

InstanceId Entity::instance() const {
    return body_->instance;
}

std::optional<Time> Entity::play(std::string_view sequence, bool loop, double speed) {
    level::Body& body = *body_;
    const std::size_t index = body.find_sequence(sequence);
    if (index == level::no_index) {
        return std::nullopt;
    }
    // One that plays in place begins each sequence anew.
    if (!body.actor()->asset->info().actors.empty() && !body.in_place &&
        body.before.sequence != level::no_index && body.state->budget.has_room()) {
        body.earlier.push_back(body.before);
        body.state->budget.add(body, 2 * sizeof(level::Playing));
    }
    body.before = std::exchange(body.playing, {index, loop, body.state->now(), speed});
    level::begin(body, *body.actor(), body.playing);
    level::note_bound_moved(body);
    return core::from_seconds(core::to_milliseconds(body.length_of(index)) / 1000 / speed);
}

std::string Entity::sequence() const {
    const stage::Actor* actor = body_->actor();
    const std::optional<std::size_t> index = actor ? actor->instance->sequence() : std::nullopt;
    return actor && index ? actor->asset->info().sequences[*index].name : "";
}

Color Entity::color() const {
    return body_->color;
}

void Entity::set_color(Color color) {
    body_->color = color;
    level::paint(*body_);
}

bool Entity::hidden() const {
    return body_->hidden;
}

void Entity::set_hidden(bool hidden) {
    body_->hidden = hidden;
    level::paint(*body_);
    for (const EntityId id : body_->attachments) {
        if (Entity* child = level().find(id); child != nullptr && child->master() == this) {
            child->set_hidden(hidden);
        }
    }
}

void Entity::set_solid(bool solid) {
    body_->solid = solid;
    level::paint(*body_);
}

bool Entity::play_sound(std::string_view sound, int channel) {
    level::Body& body = *body_;
    channel = std::clamp(channel, 0, level::channels_per_entity - 1);
    const float draw = random();
    const std::optional<SoundCue> cue =
        sound.empty() || body.removed ? std::nullopt : level::cue_for(body, sound, channel, draw);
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
    level::Body& body = *body_;
    for (const int used : std::set{body.channels}) {
        if (channel == 0 || channel == used) {
            body.state->sounding.push_back(
                {.time = body.state->now(), .channel = level::channel_of(body, used)});
            body.channels.erase(used);
            body.loops.erase(used);
        }
    }
}

} // namespace diorama
