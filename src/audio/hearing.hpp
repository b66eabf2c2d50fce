// How loud a cue is in either ear. An absurd value is replaced by the nearest sane one.
#pragma once

#include "diorama/sound.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace diorama::audio {

/// A listener's place, and its axes at right angles to each other.
struct Head {
    explicit Head(const Listener& listener = {});

    glm::vec3 position{};
    glm::vec3 forward{};
    glm::vec3 right{};
};

float volume_of(const SoundCue& cue);
float pitch_of(const SoundCue& cue);
/// Left and right, of a sound with one channel.
glm::vec2 gains_of(const SoundCue& cue, const Head& head);

} // namespace diorama::audio
