#include "audio/device.hpp"

#include "core/diagnostics.hpp"

#include <array>

namespace diorama::audio {

Device::Use::Use(const Device& device) : earlier_{alcGetThreadContext()} {
    alcSetThreadContext(device.context_.get());
}

Device::Use::~Use() {
    alcSetThreadContext(earlier_);
}

Result<Device> Device::open(int sample_rate) {
    const auto attributes = std::to_array<std::array<ALCint, 2>>({
        {ALC_FREQUENCY, sample_rate},
        {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
        {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
        {ALC_HRTF_SOFT, ALC_FALSE},
        {ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE}, // It looks ahead, and so delays every sound.
        {0, 0},
    });
    Device opened;
    opened.device_.reset(alcLoopbackOpenDeviceSOFT(nullptr));
    if (opened.device_) {
        opened.context_.reset(alcCreateContext(opened.device_.get(), attributes.front().data()));
    }
    if (!opened.context_) {
        return core::machine_error("mixer-unavailable", {}, "OpenAL has no loopback device",
                                   "install OpenAL Soft");
    }
    return opened;
}

void Device::render(std::span<float> stereo) const {
    alcRenderSamplesSOFT(device_.get(), stereo.data(), static_cast<ALCsizei>(stereo.size() / 2));
}

} // namespace diorama::audio
