// Sound cues to stereo samples, with no sound card.
#pragma once

#include "diorama/limits.hpp"
#include "diorama/result.hpp"
#include "diorama/sound.hpp"

#include <memory>
#include <vector>

namespace diorama {

/// Has a clock of its own, which starts at 0. Use each mixer from one thread at a time.
class Mixer {
public:
    static constexpr int sample_rate = 48000;

    /// Reads no settings and opens no device, so the same cues give the same samples anywhere.
    static Result<Mixer> create(const Limits& limits = {});

    Mixer(Mixer&& other) noexcept;
    Mixer& operator=(Mixer&& other) noexcept;
    ~Mixer();

    /// It takes effect at the mixer's present time, for the sounds that are playing too.
    void set_listener(const Listener& listener);

    /// The cue starts at the sample of its time, or at once when that is past. When 64 sounds are
    /// playing by then, it replaces the oldest.
    void play(const SoundCue& cue);

    /// Moves the clock on to `time` and appends what is heard on the way: left and right in turn,
    /// within -1 to 1. A step of more than `Limits::file_bytes` of samples is refused with a
    /// warning.
    void mix_until(Time time, std::vector<float>& stereo);

    /// The warnings since the last call. A sound that cannot be decoded gives one, and is silent.
    std::vector<Diagnostic> take_warnings();

private:
    class State;

    explicit Mixer(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace diorama
