// Sound to WAV files, through libsndfile.
#include "core/try.hpp"
#include "media/media.hpp"
#include "output/file.hpp"

#include <sndfile.h>

#include <algorithm>
#include <cmath>

namespace diorama::media {
namespace {

short to_pcm(float sample) {
    constexpr float full_scale = 32767;
    const float level = std::isnan(sample) ? 0 : std::clamp(sample, -1.0F, 1.0F);
    return static_cast<short>(std::lrint(level * full_scale));
}

/// The file that libsndfile writes, in memory.
struct Buffer {
    core::Bytes bytes;
    sf_count_t position = 0;

    static Buffer& of(void* state) { return *static_cast<Buffer*>(state); }

    static sf_count_t seek(sf_count_t offset, int from, void* state) {
        Buffer& buffer = of(state);
        return buffer.position = offset + (from == SEEK_CUR   ? buffer.position
                                           : from == SEEK_END ? std::ssize(buffer.bytes)
                                                              : 0);
    }

    static sf_count_t write(const void* data, sf_count_t count, void* state) {
        Buffer& buffer = of(state);
        buffer.bytes.resize(std::max<std::size_t>(buffer.bytes.size(), buffer.position + count));
        std::copy_n(static_cast<const std::uint8_t*>(data), count,
                    buffer.bytes.begin() + buffer.position);
        buffer.position += count;
        return count;
    }
};

} // namespace

Result<> write_sound(const output::Target& target, const SoundTrack& sound) {
    const auto pending = output::PendingFile::create(target);
    DIORAMA_TRY(pending);
    output::PendingFile& file = **pending;

    Buffer buffer;
    SF_VIRTUAL_IO calls{.get_filelen = [](void* state) -> sf_count_t {
                            return std::ssize(Buffer::of(state).bytes);
                        },
                        .seek = Buffer::seek,
                        .write = Buffer::write,
                        .tell = [](void* state) { return Buffer::of(state).position; }};
    SF_INFO format{
        .samplerate = sound.sample_rate, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> wav{
        sf_open_virtual(&calls, SFM_WRITE, &format, &buffer), sf_close};

    std::vector<short> pcm(sound.samples.size());
    std::ranges::transform(sound.samples, pcm.begin(), to_pcm);
    const sf_count_t frames = std::ssize(pcm) / format.channels;
    if (!wav || sf_writef_short(wav.get(), pcm.data(), frames) != frames) {
        return file.failure(sf_strerror(wav.get()));
    }
    if (const int status = sf_close(wav.release()); status != SF_ERR_NO_ERROR) {
        return file.failure(sf_error_number(status));
    }
    return file.commit(buffer.bytes);
}

} // namespace diorama::media
