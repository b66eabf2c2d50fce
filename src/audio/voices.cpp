#include "audio/voices.hpp"

#include "diorama/mixer.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace diorama::audio {
namespace {

constexpr std::size_t most_voices = 64;
constexpr float farthest = 1e9F;
constexpr float loudest = 16;
constexpr float widest_pitch = 16;
constexpr int glide_frames = Mixer::sample_rate / 60;

/// NaN counts as 0.
float within(float value, float low, float high) {
    return std::clamp(std::isnan(value) ? 0 : value, low, high);
}

glm::vec3 to_point(Vec3 point) {
    return {within(point.x, -farthest, farthest), within(point.y, -farthest, farthest),
            within(point.z, -farthest, farthest)};
}

double step_of(const SoundCue& cue, const Waveform& waveform) {
    const double pitch = cue.pitch > 0 ? within(cue.pitch, 1 / widest_pitch, widest_pitch) : 1;
    return pitch * waveform.rate / Mixer::sample_rate;
}

float gain_at_distance(const SoundCue& cue, float distance) {
    if (cue.cutoff_distance > 0 && distance > cue.cutoff_distance) {
        return 0;
    }
    const float nearest = within(cue.min_distance, 0, farthest);
    const float last = cue.max_distance > 0 ? std::min(distance, cue.max_distance) : distance;
    return nearest > 0 ? nearest / std::max(last, nearest) : 1;
}

/// The left and right gains of a sound at `offset` from the head. They are those of two cardioid
/// microphones that face sideways and a little forward, so what is behind is quieter. Angles in
/// front are widened: 60 degrees to one side is in that ear alone.
glm::vec2 pan(const Head& head, glm::vec3 offset) {
    constexpr float forward_lean = 0.0956623F;
    constexpr float widening = 1.5F;
    constexpr float side = std::numbers::pi_v<float> / 2;
    const float distance = glm::length(offset);
    const glm::vec2 level =
        distance > 1e-6F
            ? glm::vec2{glm::dot(offset, head.forward), glm::dot(offset, head.right)} / distance
            : glm::vec2{1, 0};
    float azimuth = std::atan2(level.y, level.x);
    if (std::abs(azimuth) < side) {
        azimuth = std::clamp(azimuth * widening, -side, side);
    }
    const float both = 0.5F + forward_lean * glm::length(level) * std::cos(azimuth);
    const float to_right = 0.5F * glm::length(level) * std::sin(azimuth);
    return {both - to_right, both + to_right};
}

} // namespace

Head::Head(const Listener& listener) : position{to_point(listener.position)} {
    const auto side_of = [](const Listener& facing) {
        return glm::cross(to_point(facing.forward), to_point(facing.up));
    };
    const Listener facing = glm::length(side_of(listener)) < 1e-12F ? Listener{} : listener;
    // In double, since the square of a tiny float is zero.
    forward = glm::normalize(glm::dvec3{to_point(facing.forward)});
    right = glm::normalize(glm::dvec3{side_of(facing)});
}

Voice::Voice(const SoundCue& cue, std::shared_ptr<const Waveform> waveform, const Head& head)
    : cue_{cue}, waveform_{std::move(waveform)}, resampler_{step_of(cue, *waveform_)},
      gains_{gains_at(head)} {}

glm::vec2 Voice::gains_at(const Head& head) const {
    const float volume = within(cue_.volume, 0, loudest);
    if (!cue_.positional) {
        return volume * (keeps_stereo() ? glm::vec2{1} : pan(head, {}));
    }
    const glm::vec3 offset = to_point(cue_.position) - head.position;
    return volume * gain_at_distance(cue_, glm::length(offset)) * pan(head, offset);
}

glm::vec2 Voice::gains_now() const {
    return gains_ - glide_step_ * static_cast<float>(glide_left_);
}

void Voice::hear_from(const Head& head) {
    if (const glm::vec2 gains = gains_at(head); gains != gains_) {
        glide_step_ = (gains - gains_now()) / float{glide_frames};
        glide_left_ = glide_frames;
        gains_ = gains;
    }
}

void Voice::mix_into(std::span<float> stereo) {
    const auto read = [this](const std::vector<float>& samples) {
        return resampler_.read(samples, cursor_, cue_.loops);
    };
    for (std::size_t i = 0; i < stereo.size() && !has_ended(); i += 2) {
        if (const glm::vec2 gains = gains_now(); gains != glm::vec2{}) {
            const float left = read(keeps_stereo() ? waveform_->left : waveform_->mono);
            stereo[i] += gains.x * left;
            stereo[i + 1] += gains.y * (keeps_stereo() ? read(waveform_->right) : left);
        }
        glide_left_ = std::max(glide_left_ - 1, 0);
        resampler_.advance(cursor_);
    }
}

void Voices::set_listener(const Listener& listener) {
    head_ = Head{listener};
    for (Voice& voice : voices_) {
        voice.hear_from(head_);
    }
}

void Voices::stop(std::uint64_t channel) {
    voices_.remove_if(
        [channel](const Voice& voice) { return channel != 0 && voice.channel() == channel; });
}

void Voices::start(const SoundCue& cue, std::shared_ptr<const Waveform> waveform) {
    if (voices_.size() == most_voices) {
        voices_.pop_front();
    }
    voices_.emplace_back(cue, std::move(waveform), head_);
}

void Voices::mix_into(std::span<float> stereo) {
    for (Voice& voice : voices_) {
        voice.mix_into(stereo);
    }
    voices_.remove_if([](const Voice& voice) { return voice.has_ended(); });
}

} // namespace diorama::audio
