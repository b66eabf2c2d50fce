#include "audio/decode.hpp"

#include "audio/decoder.hpp"
#include "audio/length.hpp"
#include "core/diagnostics.hpp"
#include "core/limits.hpp"

#include <sndfile.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <span>

namespace diorama::audio {
namespace {

class SndfileDecoder final : public Decoder {
public:
    explicit SndfileDecoder(core::ByteView bytes) : stream_{bytes} {
        static std::mutex mutex; // Opening writes to libsndfile's globals.
        const std::scoped_lock lock{mutex};
        SF_VIRTUAL_IO calls{MemoryStream::size, MemoryStream::seek, MemoryStream::read, nullptr,
                            MemoryStream::tell};
        file_.reset(sf_open_virtual(&calls, SFM_READ, &info_, &stream_));
        if (file_) {
            rate = info_.samplerate;
            channels = info_.channels;
        }
    }

    std::span<float> next(std::span<float> values) override {
        const sf_count_t frames =
            sf_readf_float(file_.get(), values.data(), std::ssize(values) / channels);
        damaged |= sf_error(file_.get()) != SF_ERR_NO_ERROR;
        return values.first(std::max<sf_count_t>(frames, 0) * channels);
    }

    std::int64_t frame_count() override { return info_.frames; }

private:
    MemoryStream stream_;
    SF_INFO info_{};
    std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file_{nullptr, sf_close};
};

/// ID3 tags may stand before any format. Their size is in four bytes of seven bits.
core::ByteView without_tags(core::ByteView file) {
    constexpr std::size_t header_size = 10;
    while (file.size() >= header_size && core::as_text(file).starts_with("ID3")) {
        std::size_t size = 0;
        for (const std::uint8_t byte : file.subspan(6, 4)) {
            size = size << 7 | (byte & 0x7F);
        }
        file = file.subspan(std::min(header_size + size, file.size()));
    }
    return file;
}

/// Null when the sound cannot be decoded. libsndfile gets only the formats that games use, since
/// its readers of some others print.
std::unique_ptr<Decoder> open_sound(const Sound& sound) {
    constexpr std::array signatures{"RIFF", "RF64", "FORM", "fLaC", "OggS"};
    const core::ByteView file = without_tags(sound.bytes);
    const auto has_signature = [&](const char* text) {
        return core::as_text(file).starts_with(text);
    };
    std::unique_ptr<Decoder> decoder;
    if (const core::ByteView stream = mpeg_stream_in(file); !stream.empty()) {
        decoder = mp3_decoder(stream);
    } else if (std::ranges::any_of(signatures, has_signature)) {
        decoder = std::make_unique<SndfileDecoder>(file);
    } else if (file.size() < sound.bytes.size()) {
        decoder = mp3_decoder(file); // Padding may stand between its tags and its first frame.
    }
    return decoder && decoder->rate > 0 && decoder->channels > 0 ? std::move(decoder) : nullptr;
}

float tamed(float sample) {
    constexpr float loudest = 16;
    return std::isnan(sample) ? 0 : std::clamp(sample, -loudest, loudest);
}

} // namespace

std::int64_t MemoryStream::seek(std::int64_t offset, int whence, void* stream) {
    const std::int64_t from = whence == SEEK_SET   ? 0
                              : whence == SEEK_CUR ? tell(stream)
                                                   : size(stream);
    return self(stream).position_ = from + std::clamp(offset, -from, size(stream) - from);
}

std::int64_t MemoryStream::read(void* to, std::int64_t count, void* stream) {
    count = std::clamp<std::int64_t>(count, 0, size(stream) - tell(stream));
    std::copy_n(self(stream).bytes_.begin() + tell(stream), count, static_cast<std::uint8_t*>(to));
    self(stream).position_ += count;
    return count;
}

Result<Samples> decode(const Sound& sound, const Limits& limits) {
    constexpr std::size_t step = 1 << 14;
    const std::unique_ptr<Decoder> file = open_sound(sound);
    if (!file) {
        return core::error("sound-undecodable", {sound.name},
                           "this is not a WAV, MP3, FLAC or Ogg file that can be decoded");
    }
    Samples samples{file->rate, file->channels};
    std::vector<float> scratch(step);
    for (auto part = file->next(scratch); !part.empty(); part = file->next(scratch)) {
        const std::size_t bytes = (samples.values.size() + part.size()) * sizeof(float);
        if (bytes > limits.file_bytes) {
            return core::over_limit(sound.name, limits, &Limits::file_bytes, bytes);
        }
        std::ranges::transform(part, std::back_inserter(samples.values), tamed);
    }
    if (samples.values.empty()) {
        return core::error("sound-undecodable", {sound.name}, "the file holds no samples");
    }
    samples.damaged = file->damaged;
    return samples;
}

std::optional<Time> length_of(const Sound& sound) {
    constexpr std::int64_t most_frames = std::int64_t{1} << 40; // More stands for "unknown".
    const std::unique_ptr<Decoder> file = open_sound(sound);
    const std::int64_t frames = file ? file->frame_count() : -1;
    if (frames < 0 || frames > most_frames) {
        return std::nullopt;
    }
    return Time{std::chrono::seconds{frames}} / file->rate;
}

} // namespace diorama::audio
