#include "audio/voices.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace diorama::audio {
namespace {

constexpr std::size_t most_voices = 64;
constexpr float farthest = 1e9F;
constexpr float loudest = 16;
constexpr float widest_pitch = 16;

/// NaN counts as 0.
float within(float value, float low, float high) {
    return std::clamp(std::isnan(value) ? 0 : value, low, high);
}

glm::vec3 to_point(Vec3 point) {
    return {within(point.x, -farthest, farthest), within(point.y, -farthest, farthest),
            within(point.z, -farthest, farthest)};
}

/// Forward, and up at a right angle to it, as OpenAL needs them; the default for what has no side.
std::array<glm::vec3, 2> orientation_of(const Listener& listener) {
    const glm::vec3 forward = to_point(listener.forward);
    const glm::vec3 right = glm::cross(forward, to_point(listener.up));
    if (glm::length(right) < 1e-12F) {
        return orientation_of({});
    }
    return {glm::normalize(forward), glm::cross(glm::normalize(right), glm::normalize(forward))};
}

} // namespace

Voices::Voice::Voice(const SoundCue& cue, std::shared_ptr<const Buffers> buffers,
                     glm::vec3 listener)
    : buffers_{std::move(buffers)}, volume_{within(cue.volume, 0, loudest)}, channel_{cue.channel} {
    const float pitch = cue.pitch > 0 ? within(cue.pitch, 1 / widest_pitch, widest_pitch) : 1;
    const ALint best_resampler = alGetInteger(AL_NUM_RESAMPLERS_SOFT) - 1;
    alGenSources(1, &source_);
    alSourcei(source_, AL_BUFFER, static_cast<ALint>(buffers_->for_cue(cue)));
    alSourcei(source_, AL_SOURCE_RESAMPLER_SOFT, best_resampler);
    alSourcef(source_, AL_PITCH, pitch);
    alSourcei(source_, AL_LOOPING, cue.loops ? AL_TRUE : AL_FALSE);
    alSourcef(source_, AL_MAX_GAIN, loudest);
    if (cue.positional) {
        place(cue);
    } else {
        alSourcei(source_, AL_SOURCE_RELATIVE, AL_TRUE);
        alSourcei(source_, AL_DIRECT_CHANNELS_SOFT, AL_TRUE);
    }
    hear_from(listener);
    alSourcePlay(source_);
}

Voices::Voice::~Voice() {
    alDeleteSources(1, &source_);
}

void Voices::Voice::place(const SoundCue& cue) {
    position_ = to_point(cue.position);
    cutoff_distance_ = cue.cutoff_distance;
    const float nearest = within(cue.min_distance, 0, farthest);
    alSource3f(source_, AL_POSITION, position_.x, position_.y, position_.z);
    alSourcef(source_, AL_ROLLOFF_FACTOR, nearest > 0 ? 1 : 0);
    alSourcef(source_, AL_REFERENCE_DISTANCE, nearest > 0 ? nearest : 1);
    if (cue.max_distance > 0) {
        alSourcef(source_, AL_MAX_DISTANCE, within(cue.max_distance, nearest, farthest));
    }
}

void Voices::Voice::hear_from(glm::vec3 listener) const {
    const bool cut = cutoff_distance_ > 0 && glm::distance(position_, listener) > cutoff_distance_;
    alSourcef(source_, AL_GAIN, cut ? 0 : volume_);
}

bool Voices::Voice::has_ended() const {
    ALint state = AL_STOPPED;
    alGetSourcei(source_, AL_SOURCE_STATE, &state);
    return state != AL_PLAYING;
}

void Voices::set_listener(const Listener& listener) {
    listener_ = to_point(listener.position);
    const auto [forward, up] = orientation_of(listener);
    const std::array orientation{forward.x, forward.y, forward.z, up.x, up.y, up.z};
    alListener3f(AL_POSITION, listener_.x, listener_.y, listener_.z);
    alListenerfv(AL_ORIENTATION, orientation.data());
    for (const Voice& voice : voices_) {
        voice.hear_from(listener_);
    }
}

void Voices::stop(std::uint64_t channel) {
    voices_.remove_if(
        [channel](const Voice& voice) { return channel != 0 && voice.channel() == channel; });
}

void Voices::start(const SoundCue& cue, std::shared_ptr<const Buffers> buffers) {
    voices_.remove_if([](const Voice& voice) { return voice.has_ended(); });
    if (voices_.size() == most_voices) {
        voices_.pop_front();
    }
    voices_.emplace_back(cue, std::move(buffers), listener_);
}

} // namespace diorama::audio
