// The sounds that are playing, as OpenAL's sources. Everything here needs a Device::Use.
#pragma once

#include "audio/buffers.hpp"

#include <glm/vec3.hpp>

namespace diorama::audio {

/// Takes any values: those that OpenAL would refuse or choke on are replaced by the nearest sane.
class Voices {
public:
    void set_listener(const Listener& listener);

    /// When the pool is full, the oldest voice makes way.
    void start(const SoundCue& cue, std::shared_ptr<const Buffers> buffers);

    /// Channel zero is none.
    void stop(std::uint64_t channel);
    void clear() { voices_.clear(); }

private:
    class Voice {
    public:
        Voice(const SoundCue& cue, std::shared_ptr<const Buffers> buffers, glm::vec3 listener);
        ~Voice();
        Voice(const Voice&) = delete;
        Voice& operator=(const Voice&) = delete;

        /// OpenAL attenuates by distance, but knows no cutoff.
        void hear_from(glm::vec3 listener) const;
        bool has_ended() const;
        std::uint64_t channel() const { return channel_; }

    private:
        void place(const SoundCue& cue);

        std::shared_ptr<const Buffers> buffers_;
        ALuint source_ = 0;
        glm::vec3 position_{};
        float volume_;
        std::uint64_t channel_;
        float cutoff_distance_ = 0;
    };

    glm::vec3 listener_{};
    std::list<Voice> voices_; ///< The oldest first.
};

} // namespace diorama::audio
