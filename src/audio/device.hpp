// OpenAL Soft's loopback device, which mixes into memory.
#pragma once

#include "diorama/result.hpp"

#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>

#include <memory>
#include <span>

namespace diorama::audio {

class Device {
public:
    /// Makes a device's context the thread's own while it lives; OpenAL calls need one. A host
    /// that uses OpenAL too keeps its context.
    class Use {
    public:
        explicit Use(const Device& device);
        ~Use();
        Use(const Use&) = delete;
        Use& operator=(const Use&) = delete;

    private:
        ALCcontext* earlier_;
    };

    static Result<Device> open(int sample_rate);

    /// Mixes the next frames, as left and right in turn.
    void render(std::span<float> stereo) const;

private:
    std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> device_{nullptr, alcCloseDevice};
    std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context_{nullptr, alcDestroyContext};
};

} // namespace diorama::audio
