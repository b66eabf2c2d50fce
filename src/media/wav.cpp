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

} // namespace

Result<> write_sound(const output::Target& target, const SoundTrack& sound) {
    const auto pending = output::PendingFile::create(target);
    DIORAMA_TRY(pending);
    output::PendingFile& file = **pending;
    platform::File memory;
    if (const std::error_code cause = memory.create_in_memory()) {
        return file.failure(cause.message());
    }
    SF_INFO format{
        .samplerate = sound.sample_rate, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> wav{
        sf_open(memory.plain_path().c_str(), SFM_WRITE, &format), sf_close};
    std::vector<short> pcm(sound.samples.size());
    std::ranges::transform(sound.samples, pcm.begin(), to_pcm);
    const sf_count_t frames = std::ssize(pcm) / format.channels;
    if (!wav || sf_writef_short(wav.get(), pcm.data(), frames) != frames) {
        return file.failure(sf_strerror(wav.get()));
    }
    if (const int status = sf_close(wav.release()); status != SF_ERR_NO_ERROR) {
        return file.failure(sf_error_number(status));
    }
    core::Bytes bytes;
    const std::error_code cause = memory.read_all(bytes);
    return cause ? file.failure(cause.message()) : file.commit(bytes);
}

} // namespace diorama::media
