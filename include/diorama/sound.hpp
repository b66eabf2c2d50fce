// Sounds, the cues that play them, and who hears them.
#pragma once

#include "diorama/geometry.hpp"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace diorama {

/// An encoded file: WAV, MP3, FLAC or Ogg.
struct Sound {
    std::string name; ///< For messages.
    std::vector<std::uint8_t> bytes;
};

/// One playing of a sound. Each of the three distances is ignored when it is 0.
struct SoundCue {
    Time time{}; ///< When it starts.
    std::shared_ptr<const Sound> sound;
    Vec3 position;
    float volume = 1;          ///< A factor on the samples.
    float pitch = 1;           ///< A factor on the speed.
    float min_distance = 0;    ///< Full gain within this; beyond, it falls inversely with distance.
    float max_distance = 0;    ///< The gain falls no further beyond this.
    float cutoff_distance = 0; ///< Silent beyond this.
    bool positional = true;    ///< When false, the position and the distances are ignored.
    bool loops = false;        ///< Until another cue uses its channel.
    /// A cue on a channel above zero stops what was playing there. A cue with no sound only stops
    /// it.
    std::uint64_t channel = 0;
    /// For a cue with no sound and no channel: what plays on this channel goes on, at the cue's
    /// position and volume.
    std::uint64_t changed_channel = 0;
};

struct Listener {
    Vec3 position;
    Vec3 forward{-1, 0, 0};
    Vec3 up{0, 0, 1};
};

} // namespace diorama
