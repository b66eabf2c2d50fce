#include "audio/buffers.hpp"

#include <algorithm>

namespace diorama::audio {

Buffers::Buffers(const Samples& samples) {
    mono_ = samples.channels == 1 ? upload(samples) : upload(to_mono(samples));
    stereo_ = samples.channels == 2 ? upload(samples) : 0;
}

Buffers::~Buffers() {
    alDeleteBuffers(1, &mono_);
    alDeleteBuffers(1, &stereo_);
}

ALuint Buffers::upload(const Samples& samples) {
    constexpr std::size_t largest_buffer = std::size_t{1} << 30; // OpenAL counts bytes in an int.
    const std::size_t size = std::min(samples.values.size() * sizeof(float), largest_buffer);
    ALuint buffer = 0;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, samples.channels == 1 ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32,
                 samples.values.data(), static_cast<ALsizei>(size), samples.rate);
    bytes_ += size;
    return buffer;
}

std::shared_ptr<const Buffers> BufferCache::get(const std::shared_ptr<const Sound>& sound,
                                                core::Warnings& warnings) {
    if (const auto known = std::ranges::find(entries_, sound, &Entry::sound);
        known != entries_.end()) {
        entries_.splice(entries_.begin(), entries_, known);
    } else if (const auto samples = decode(*sound, limits_)) {
        entries_.push_front({sound, std::make_shared<Buffers>(*samples)});
    } else {
        warnings.add(core::as_warning(samples.error()));
        entries_.push_front({sound, nullptr});
    }
    trim();
    return entries_.front().buffers;
}

void BufferCache::trim() {
    constexpr std::size_t most_sounds = 256;
    constexpr std::size_t most_bytes = std::size_t{256} << 20;
    std::size_t kept = 0;
    std::size_t bytes = 0;
    for (const Entry& entry : entries_) {
        bytes += entry.sound->bytes.size() + (entry.buffers ? entry.buffers->bytes() : 0);
        if (kept == most_sounds || (kept > 0 && bytes > most_bytes)) {
            break;
        }
        ++kept;
    }
    entries_.resize(kept);
}

} // namespace diorama::audio
