// Raw samples as a file that the mixer can play.
#pragma once

#include "core/bytes.hpp"

namespace diorama::core {

/// Eight bits are unsigned, and sixteen are signed and little-endian.
inline core::Bytes mono_wav(std::uint32_t rate, std::uint16_t bits, core::ByteView samples) {
    constexpr std::uint16_t pcm = 1;
    constexpr std::uint16_t channels = 1;
    const auto size = static_cast<std::uint32_t>(samples.size());
    const auto sample_size = static_cast<std::uint16_t>(bits / 8);
    core::ByteWriter wav;
    const auto put = [&](const auto&... values) { (wav.write(values), ...); };
    put(core::tag("RIFF"), 36 + size, core::tag("WAVE"));
    put(core::tag("fmt "), std::uint32_t{16}, pcm, channels, rate, rate * sample_size, sample_size,
        bits);
    put(core::tag("data"), size);
    wav.write_bytes(samples);
    return wav.finish();
}

} // namespace diorama::core
