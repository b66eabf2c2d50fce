#include "audio/voices.hpp"

#include "diorama/mixer.hpp"

#include <algorithm>

namespace diorama::audio {
namespace {

constexpr std::size_t most_voices = 64;
constexpr int glide_frames = Mixer::sample_rate / 60;

double step_of(const SoundCue& cue, const Waveform& waveform) {
    return double{pitch_of(cue)} * waveform.rate / Mixer::sample_rate;
}

} // namespace

Voice::Voice(const SoundCue& cue, std::shared_ptr<const Waveform> waveform, const Head& head)
    : cue_{cue}, waveform_{std::move(waveform)}, resampler_{step_of(cue, *waveform_)},
      gains_{gains_at(head)} {}

glm::vec2 Voice::gains_at(const Head& head) const {
    return keeps_stereo() ? glm::vec2{volume_of(cue_)} : gains_of(cue_, head);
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

void Voice::change(const SoundCue& cue, const Head& head) {
    cue_.position = cue.position;
    cue_.volume = cue.volume;
    hear_from(head);
}

void Voices::change(const SoundCue& cue) {
    for (Voice& voice : voices_) {
        if (cue.changed_channel != 0 && voice.channel() == cue.changed_channel) {
            voice.change(cue, head_);
        }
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
