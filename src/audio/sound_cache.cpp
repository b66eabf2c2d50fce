#include "audio/sound_cache.hpp"

#include <algorithm>
#include <numeric>

namespace diorama::audio {

Waveform::Waveform(const Samples& samples) : rate{samples.rate} {
    const std::size_t frames = samples.values.size() / samples.channels;
    const bool stereo = samples.channels == 2;
    mono.resize(frames);
    left.resize(stereo ? frames : 0);
    right.resize(stereo ? frames : 0);
    for (std::size_t i = 0; i < frames; ++i) {
        const float* frame = &samples.values[i * samples.channels];
        mono[i] = std::accumulate(frame, frame + samples.channels, 0.0F) /
                  static_cast<float>(samples.channels);
        if (stereo) {
            left[i] = frame[0];
            right[i] = frame[1];
        }
    }
}

std::shared_ptr<const Waveform> SoundCache::get(const std::shared_ptr<const Sound>& sound,
                                                core::Warnings& warnings) {
    if (const auto known = std::ranges::find(entries_, sound, &Entry::sound);
        known != entries_.end()) {
        entries_.splice(entries_.begin(), entries_, known);
    } else if (const auto samples = decode(*sound, limits_)) {
        if (samples->damaged) {
            warnings.add(core::warning("sound-damaged", {sound->name},
                                       "a part of it cannot be decoded, and is left out",
                                       "get a whole copy of the file"));
        }
        entries_.push_front({sound, std::make_shared<Waveform>(*samples)});
    } else {
        warnings.add(core::as_warning(samples.error()));
        entries_.push_front({sound, nullptr});
    }
    trim();
    return entries_.front().waveform;
}

void SoundCache::trim() {
    constexpr std::size_t most_sounds = 256;
    constexpr std::size_t most_bytes = std::size_t{256} << 20;
    std::size_t kept = 0;
    std::size_t bytes = 0;
    for (const Entry& entry : entries_) {
        bytes += entry.sound->bytes.size() + (entry.waveform ? entry.waveform->bytes() : 0);
        if (kept == most_sounds || (kept > 0 && bytes > most_bytes)) {
            break;
        }
        ++kept;
    }
    entries_.resize(kept);
}

} // namespace diorama::audio
