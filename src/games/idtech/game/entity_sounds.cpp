#include "games/idtech/game/entity_sounds.hpp"

#include "core/units.hpp"
#include "games/idtech/game/level_state.hpp"

namespace diorama::idtech {
namespace {

constexpr int channels_per_entity = 256;

std::uint64_t channel_of(const EntityState& entity, int channel) {
    return channel > 0 ? static_cast<std::uint64_t>(entity.id) * channels_per_entity + channel : 0;
}

const SoundShader* shader_of(LevelState& level, const std::string& sound) {
    if (!level.budget.may_load(sound)) {
        return nullptr;
    }
    const SoundShader* shader = level.cache->scenery.sound(sound);
    std::size_t bytes = 0;
    for (std::size_t i = 0; shader != nullptr && i < shader->sounds.size(); ++i) {
        bytes += shader->sounds[i]->bytes.size();
    }
    level.budget.note_loaded(sound, bytes);
    return shader;
}

/// An entity's `s_` keys are for its speaker's channel.
std::optional<SoundCue> cue_for(const EntityState& entity, std::string_view sound, int channel,
                                float draw) {
    const SoundShader* shader = shader_of(*entity.level, std::string{sound});
    if (shader == nullptr || shader->sounds.empty()) {
        return std::nullopt;
    }
    static const Args no_keys;
    const Args& keys = channel == Entity::speaker_channel ? entity.args : no_keys;
    const auto distance = [&](const char* key, float usual) {
        return keys.number(key) > 0 ? keys.number(key) * core::map_units_in_metre : usual;
    };
    const float decibels =
        keys.number("s_volume") != 0 ? keys.number("s_volume") : shader->decibels;
    const auto choice = static_cast<std::size_t>(draw * static_cast<float>(shader->sounds.size()));
    return SoundCue{.time = entity.level->now(),
                    .sound = shader->sounds[std::min(choice, shader->sounds.size() - 1)],
                    .position = core::plain(glm::vec3{entity.transform.world()[3]}),
                    .volume = std::pow(10.0F, decibels / 20),
                    .min_distance = distance("s_mindistance", shader->min_distance),
                    .cutoff_distance = distance("s_maxdistance", shader->max_distance),
                    .positional = !shader->global && !keys.flag("s_global"),
                    .loops = channel > 0 && (shader->looping || keys.flag("s_looping")),
                    .channel = channel_of(entity, channel)};
}

/// The loops, in columns.
struct SavedLoops {
    std::vector<int> channels;
    std::vector<std::string> sounds;
    std::vector<float> draws;

    void fields(auto&& field) {
        field("loop_channels", channels);
        field("loop_sounds", sounds);
        field("loop_draws", draws);
    }
};

} // namespace

bool EntitySounds::take_channel(int channel) {
    if (channels_.contains(channel)) {
        return true;
    }
    if (!owner_.level->budget.has_room()) {
        return false;
    }
    channels_.insert(channel);
    owner_.level->budget.weigh(owner_);
    return true;
}

bool EntitySounds::play(std::string_view sound, int channel) {
    channel = std::clamp(channel, 0, channels_per_entity - 1);
    const float draw = owner_.random.unit();
    const std::optional<SoundCue> cue =
        sound.empty() || owner_.removed ? std::nullopt : cue_for(owner_, sound, channel, draw);
    if (!cue || (channel > 0 && !take_channel(channel))) {
        return false;
    }
    loops_.erase(channel);
    if (cue->loops) {
        loops_[channel] = {std::string{sound}, draw, *cue};
    }
    owner_.level->sounding.push_back(*cue);
    return true;
}

void EntitySounds::stop(int channel) {
    for (const int used : std::set{channels_}) {
        if (channel == 0 || channel == used) {
            owner_.level->sounding.push_back(
                {.time = owner_.level->now(), .channel = channel_of(owner_, used)});
            channels_.erase(used);
            loops_.erase(used);
        }
    }
}

void EntitySounds::append_loops(std::vector<SoundCue>& cues) const {
    for (const auto& [channel, loop] : loops_) {
        cues.push_back(loop.cue);
    }
}

void EntitySounds::save(FieldWriter& out) const {
    SavedLoops saved;
    for (const auto& [channel, loop] : loops_) {
        saved.channels.push_back(channel);
        saved.sounds.push_back(loop.name);
        saved.draws.push_back(loop.draw);
    }
    saved.fields(out);
}

void EntitySounds::restore(const FieldReader& in) {
    SavedLoops saved;
    saved.fields(in);
    const auto& [channels, sounds, draws] = saved;
    for (std::size_t i = 0; i < std::min({channels.size(), sounds.size(), draws.size()}); ++i) {
        const float draw = core::clamp_finite(draws[i], 0.0F, 1.0F);
        if (const std::optional<SoundCue> cue = cue_for(owner_, sounds[i], channels[i], draw)) {
            loops_[channels[i]] = {sounds[i], draw, *cue};
            channels_.insert(channels[i]);
            owner_.level->sounding.push_back(*cue);
        }
    }
}

} // namespace diorama::idtech
