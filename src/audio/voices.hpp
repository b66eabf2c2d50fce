// The sounds that are playing.
#pragma once

#include "audio/hearing.hpp"
#include "audio/resampler.hpp"
#include "audio/sound_cache.hpp"

namespace diorama::audio {

/// One playing of a sound. Takes any values: an absurd one is replaced by the nearest sane one.
class Voice {
public:
    Voice(const SoundCue& cue, std::shared_ptr<const Waveform> waveform, const Head& head);

    /// The gains glide to their new values, since a jump would click.
    void hear_from(const Head& head);
    /// Takes the cue's position and volume.
    void change(const SoundCue& cue, const Head& head);
    /// Adds its next frames to `stereo`.
    void mix_into(std::span<float> stereo);

    bool has_ended() const { return !cue_.loops && cursor_.sample >= std::ssize(waveform_->mono); }
    std::uint64_t channel() const { return cue_.channel; }

private:
    bool keeps_stereo() const { return !cue_.positional && !waveform_->left.empty(); }
    glm::vec2 gains_at(const Head& head) const;
    glm::vec2 gains_now() const;

    SoundCue cue_;
    std::shared_ptr<const Waveform> waveform_;
    Resampler resampler_;
    Cursor cursor_;
    glm::vec2 gains_{}; ///< Left and right, at the end of the glide.
    glm::vec2 glide_step_{};
    int glide_left_ = 0; ///< In frames.
};

class Voices {
public:
    void set_listener(const Listener& listener);

    /// When the pool is full, the oldest voice makes way.
    void start(const SoundCue& cue, std::shared_ptr<const Waveform> waveform);

    /// Channel zero is none.
    void stop(std::uint64_t channel);
    /// As `SoundCue::changed_channel` says.
    void change(const SoundCue& cue);

    /// Adds the next frames of every voice to `stereo`, which holds left and right in turn.
    void mix_into(std::span<float> stereo);

private:
    Head head_;
    std::list<Voice> voices_; ///< The oldest first.
};

} // namespace diorama::audio
