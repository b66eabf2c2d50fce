// Decoded sounds, kept in OpenAL's buffers. Everything here needs a Device::Use.
#pragma once

#include "audio/decode.hpp"
#include "audio/device.hpp"
#include "core/diagnostics.hpp"

#include <list>

namespace diorama::audio {

/// One sound in mono, which can be placed, and also in stereo if it has two channels.
class Buffers {
public:
    explicit Buffers(const Samples& samples);
    ~Buffers();
    Buffers(const Buffers&) = delete;
    Buffers& operator=(const Buffers&) = delete;

    ALuint for_cue(const SoundCue& cue) const {
        return cue.positional || stereo_ == 0 ? mono_ : stereo_;
    }
    std::size_t bytes() const { return bytes_; }

private:
    ALuint upload(const Samples& samples);

    std::size_t bytes_ = 0;
    ALuint mono_ = 0;
    ALuint stereo_ = 0;
};

/// Decodes each sound once, and forgets those used longest ago when it is full.
class BufferCache {
public:
    explicit BufferCache(const Limits& limits) : limits_{limits} {}

    /// Null, with a warning, for a sound that cannot be decoded.
    std::shared_ptr<const Buffers> get(const std::shared_ptr<const Sound>& sound,
                                       core::Warnings& warnings);

    void clear() { entries_.clear(); }

private:
    struct Entry {
        std::shared_ptr<const Sound> sound; ///< Held so that no other takes its address.
        std::shared_ptr<const Buffers> buffers;
    };

    void trim();

    Limits limits_;
    std::list<Entry> entries_; ///< The last used first.
};

} // namespace diorama::audio
