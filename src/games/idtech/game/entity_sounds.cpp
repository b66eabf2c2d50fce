#include "games/idtech/game/entity_sounds.hpp"

#include "core/sound_length.hpp"
#include "core/units.hpp"
#include "games/idtech/game/level_state.hpp"

namespace diorama::idtech {
namespace {

constexpr int channels_per_entity = 256;
/// Sounds of no channel take these in turn, which nothing stops, so that they can follow their
/// entity.
constexpr int spare_channels = 16;

float gain_of(float decibels) {
    return std::pow(10.0F, decibels / 20);
}

std::uint64_t channel_of(const EntityState& entity, int channel) {
    const std::uint64_t first = static_cast<std::uint64_t>(entity.id) * channels_per_entity;
    return channel > 0 ? first + channel : ~(first - channel);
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
                    .volume = gain_of(decibels),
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
    std::vector<float> decibels; ///< To which each has been faded.

    void fields(auto&& field) {
        field("loop_channels", channels);
        field("loop_sounds", sounds);
        field("loop_draws", draws);
        field("loop_decibels", decibels);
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
    if (channel == 0) {
        last_spare_ = (last_spare_ + 1) % spare_channels;
        channel = -last_spare_;
    }
    const float draw = owner_.random.unit();
    const std::optional<SoundCue> cue =
        sound.empty() || owner_.removed ? std::nullopt : cue_for(owner_, sound, channel, draw);
    if (!cue || (channel > 0 && !take_channel(channel))) {
        return false;
    }
    begin(channel, std::string{sound}, draw, *cue);
    return true;
}

void EntitySounds::begin(int channel, std::string name, float draw, const SoundCue& cue) {
    playing_[channel] = {std::move(name), draw, cue,
                         core::stated_length(cue.sound->bytes).value_or(Time{}), cue.volume};
    owner_.level->sounding.push_back(cue);
    owner_.level->audible.insert(owner_.id);
}

void EntitySounds::fade(int channel, float decibels, Time length) {
    const Time now = owner_.level->now();
    for (auto& [used, sound] : playing_) {
        if (channel == 0 || channel == used) {
            sound.fade = {sound.fade.at(now),
                          {core::clamp_finite(decibels, -200.0F, 60.0F), 0, 0},
                          now,
                          length};
        }
    }
}

Time EntitySounds::left(int channel) const {
    const auto found = playing_.find(channel == 0 ? -last_spare_ : channel);
    if (found == playing_.end()) {
        return {};
    }
    const Playing& sound = found->second;
    return sound.cue.loops ? sound.length
                           : std::max(sound.cue.time + sound.length - owner_.level->now(), Time{});
}

bool EntitySounds::is_looping(int channel) const {
    const auto found = playing_.find(channel);
    return found != playing_.end() && found->second.cue.loops;
}

bool EntitySounds::update() {
    const Time now = owner_.level->now();
    std::erase_if(playing_, [&](const auto& one) {
        return !one.second.cue.loops && one.second.cue.time + one.second.length < now;
    });
    const Vec3 place = core::plain(glm::vec3{owner_.transform.world()[3]});
    for (auto& [channel, sound] : playing_) {
        const float volume = sound.own_volume * gain_of(sound.fade.at(now).x);
        if (place != sound.cue.position || volume != sound.cue.volume) {
            sound.cue.position = place;
            sound.cue.volume = volume;
            owner_.level->sounding.push_back({.time = now,
                                              .position = place,
                                              .volume = volume,
                                              .changed_channel = sound.cue.channel});
        }
    }
    return !playing_.empty();
}

void EntitySounds::stop(int channel) {
    for (const int used : std::set{channels_}) {
        if (channel == 0 || channel == used) {
            owner_.level->sounding.push_back(
                {.time = owner_.level->now(), .channel = channel_of(owner_, used)});
            channels_.erase(used);
            playing_.erase(used);
        }
    }
}

void EntitySounds::append_loops(std::vector<SoundCue>& cues) const {
    for (const auto& [channel, sound] : playing_) {
        if (sound.cue.loops) {
            cues.push_back(sound.cue);
        }
    }
}

void EntitySounds::save(FieldWriter& out) const {
    SavedLoops saved;
    for (const auto& [channel, sound] : playing_) {
        if (sound.cue.loops) {
            saved.channels.push_back(channel);
            saved.sounds.push_back(sound.name);
            saved.draws.push_back(sound.draw);
            saved.decibels.push_back(sound.fade.to.x);
        }
    }
    saved.fields(out);
}

void EntitySounds::restore(const FieldReader& in) {
    SavedLoops saved;
    saved.fields(in);
    saved.decibels.resize(saved.channels.size());
    const auto& [channels, sounds, draws, decibels] = saved;
    for (std::size_t i = 0; i < std::min({channels.size(), sounds.size(), draws.size()}); ++i) {
        const float draw = core::clamp_finite(draws[i], 0.0F, 1.0F);
        if (const std::optional<SoundCue> cue = cue_for(owner_, sounds[i], channels[i], draw)) {
            channels_.insert(channels[i]);
            begin(channels[i], sounds[i], draw, *cue);
            fade(channels[i], decibels[i], {});
        }
    }
}

} // namespace diorama::idtech
