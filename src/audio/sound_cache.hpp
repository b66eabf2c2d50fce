// Decoded sounds, ready to be mixed.
#pragma once

#include "audio/decode.hpp"
#include "core/diagnostics.hpp"

#include <list>

namespace diorama::audio {

/// One sound in mono, which can be placed, and also in stereo if it has two channels.
struct Waveform {
    explicit Waveform(const Samples& samples);

    std::size_t bytes() const { return (mono.size() + left.size() + right.size()) * sizeof(float); }

    int rate;
    std::vector<float> mono; ///< The mean of the channels; never empty.
    std::vector<float> left;
    std::vector<float> right;
};

/// Decodes each sound once, and forgets those used longest ago when it is full.
class SoundCache {
public:
    explicit SoundCache(const Limits& limits) : limits_{limits} {}

    /// Null, with a warning, for a sound that cannot be decoded.
    std::shared_ptr<const Waveform> get(const std::shared_ptr<const Sound>& sound,
                                        core::Warnings& warnings);

private:
    struct Entry {
        std::shared_ptr<const Sound> sound; ///< Held so that no other takes its address.
        std::shared_ptr<const Waveform> waveform;
    };

    void trim();

    Limits limits_;
    std::list<Entry> entries_; ///< The last used first.
};

} // namespace diorama::audio
