#include "audio/decode.hpp"

#include "audio/length.hpp"
#include "core/diagnostics.hpp"
#include "core/limits.hpp"

#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>
#include <span>

namespace diorama::audio {
namespace {

/// A sound's bytes, opened by libsndfile.
class SoundFile {
public:
    explicit SoundFile(const Sound& sound) : bytes_{sound.bytes} {
        static std::mutex mutex; // Opening writes to libsndfile's globals.
        const std::scoped_lock lock{mutex};
        SF_VIRTUAL_IO calls{size, seek, read, nullptr, tell};
        file_ = sf_open_virtual(&calls, SFM_READ, &info_, this);
    }
    ~SoundFile() {
        if (file_ != nullptr) {
            sf_close(file_);
        }
    }
    SoundFile(const SoundFile&) = delete;
    SoundFile& operator=(const SoundFile&) = delete;

    bool is_open() const { return file_ != nullptr && info_.samplerate > 0 && info_.channels > 0; }
    const SF_INFO& info() const { return info_; }

    /// Fills the start of `values`, and returns that part.
    std::span<float> next(std::span<float> values) {
        const sf_count_t frames =
            sf_readf_float(file_, values.data(), std::ssize(values) / info_.channels);
        return values.first(std::max<sf_count_t>(frames, 0) * info_.channels);
    }

private:
    static SoundFile& self(void* user) { return *static_cast<SoundFile*>(user); }
    static sf_count_t size(void* user) { return std::ssize(self(user).bytes_); }
    static sf_count_t tell(void* user) { return self(user).position_; }

    static sf_count_t seek(sf_count_t offset, int whence, void* user) {
        const sf_count_t from = whence == SEEK_SET   ? 0
                                : whence == SEEK_CUR ? tell(user)
                                                     : size(user);
        return self(user).position_ = from + std::clamp(offset, -from, size(user) - from);
    }

    static sf_count_t read(void* to, sf_count_t count, void* user) {
        count = std::clamp<sf_count_t>(count, 0, size(user) - tell(user));
        std::copy_n(self(user).bytes_.begin() + tell(user), count, static_cast<std::uint8_t*>(to));
        self(user).position_ += count;
        return count;
    }

    std::span<const std::uint8_t> bytes_;
    sf_count_t position_ = 0;
    SF_INFO info_{};
    SNDFILE* file_ = nullptr;
};

float tamed(float sample) {
    constexpr float loudest = 16;
    return std::isnan(sample) ? 0 : std::clamp(sample, -loudest, loudest);
}

} // namespace

Result<Samples> decode(const Sound& sound, const Limits& limits) {
    constexpr std::size_t step = 1 << 14;
    SoundFile file{sound};
    if (!file.is_open()) {
        return core::error("sound-undecodable", {sound.name},
                           "this is not a WAV, MP3, FLAC or Ogg file that can be decoded");
    }
    Samples samples{file.info().samplerate, file.info().channels};
    std::vector<float> scratch(step);
    for (auto part = file.next(scratch); !part.empty(); part = file.next(scratch)) {
        const std::size_t bytes = (samples.values.size() + part.size()) * sizeof(float);
        if (bytes > limits.file_bytes) {
            return core::over_limit(sound.name, limits, &Limits::file_bytes, bytes);
        }
        std::ranges::transform(part, std::back_inserter(samples.values), tamed);
    }
    if (samples.values.empty()) {
        return core::error("sound-undecodable", {sound.name}, "the file holds no samples");
    }
    return samples;
}

Samples to_mono(const Samples& samples) {
    Samples mono{samples.rate, 1};
    mono.values.reserve(samples.values.size() / samples.channels);
    for (auto frame = samples.values.begin(); frame != samples.values.end();
         frame += samples.channels) {
        mono.values.push_back(std::accumulate(frame, frame + samples.channels, 0.0F) /
                              static_cast<float>(samples.channels));
    }
    return mono;
}

std::optional<Time> length_of(const Sound& sound) {
    constexpr sf_count_t most_frames = sf_count_t{1} << 40; // More stands for "unknown".
    const SoundFile file{sound};
    if (!file.is_open() || file.info().frames < 0 || file.info().frames > most_frames) {
        return std::nullopt;
    }
    return Time{std::chrono::seconds{file.info().frames}} / file.info().samplerate;
}

} // namespace diorama::audio
