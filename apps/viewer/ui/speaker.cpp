#include "viewer/ui/speaker.hpp"

#include "diorama/mixer.hpp"

#include <SDL.h>

#include <vector>

namespace diorama::viewer {

void Speaker::play(std::span<const float> samples) {
    constexpr unsigned bytes_a_second = Mixer::sample_rate * 2 * sizeof(float);
    if (samples.empty()) {
        return;
    }
    if (!device_) {
        const SDL_AudioSpec wanted{
            .freq = Mixer::sample_rate, .format = AUDIO_F32SYS, .channels = 2, .samples = 1024};
        device_ = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0
                      ? SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0)
                      : 0;
        SDL_PauseAudioDevice(*device_, 0);
    }
    // A lead of silence rides out an uneven frame rate; a long queue would lag behind the picture.
    const unsigned queued = SDL_GetQueuedAudioSize(*device_);
    if (queued == 0) {
        const std::vector<float> lead(2 * Mixer::sample_rate / 20);
        SDL_QueueAudio(*device_, lead.data(), lead.size() * sizeof(float));
    }
    if (queued < bytes_a_second / 3) {
        SDL_QueueAudio(*device_, samples.data(), samples.size_bytes());
    }
}

} // namespace diorama::viewer
