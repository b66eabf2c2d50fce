// The demo's sounds, made of filtered noise and falling tones.
#include "demo/noise.hpp"
#include "demo/parts.hpp"

#include <algorithm>

namespace diorama::demo {
namespace {

constexpr std::uint32_t sample_rate = 22'050;

/// White noise through a low-pass filter of two poles, about as loud at any cutoff.
class Rumble {
public:
    explicit Rumble(std::uint64_t seed) : random_{seed} {}

    float next(float cutoff_hz) {
        const float share = 1 - std::exp(-full_turn * cutoff_hz / sample_rate);
        first_ += share * (random_.signed_unit() - first_);
        second_ += share * (first_ - second_);
        return second_ / std::sqrt(share);
    }

private:
    core::Random random_;
    float first_ = 0;
    float second_ = 0;
};

/// A tone that dies away as its pitch falls.
float thump(float time, float start_hz, float decay_s) {
    const float fade = std::exp(-time / decay_s);
    return fade * std::sin(full_turn * start_hz * (0.4F * time + 0.6F * decay_s * (1 - fade)));
}

/// Mono and 16 bits. `wave` is called once for each sample, in order, with its time in seconds.
core::Bytes wav(float seconds, const std::function<float(float)>& wave) {
    std::vector<std::int16_t> samples(std::lround(seconds * sample_rate));
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const float time = static_cast<float>(i) / sample_rate;
        const float envelope = ramp(0, 0.002F, time) * ramp(seconds, 0.8F * seconds, time);
        samples[i] = static_cast<std::int16_t>(29'000 * std::tanh(wave(time)) * envelope);
    }
    const auto size = static_cast<std::uint32_t>(2 * samples.size());
    struct {
        std::uint32_t chunk_size = 16;
        std::uint16_t pcm = 1;
        std::uint16_t channels = 1;
        std::uint32_t rate = sample_rate;
        std::uint32_t bytes_a_second = 2 * sample_rate;
        std::uint16_t bytes_a_sample = 2;
        std::uint16_t bits = 16;
    } const format;
    core::ByteWriter writer;
    writer.write(core::tag("RIFF"));
    writer.write<std::uint32_t>(size + sizeof(format) + 16);
    writer.write_bytes(core::as_bytes("WAVEfmt "));
    writer.write(format);
    writer.write(core::tag("data"));
    writer.write(size);
    writer.write_array(samples);
    return writer.finish();
}

/// A crack, a boom, a long roll, and grit that rains down.
core::Bytes explosion() {
    Rumble blast{1};
    Rumble roll{2};
    core::Random random{3};
    float grit = 0;
    return wav(2.4F, [&](float time) {
        grit = random.unit() < 0.003F * bell(time - 0.9F, 0.5F) ? random.unit() : grit * 0.985F;
        return 4 * blast.next(250 + 5000 * std::exp(-time * 11)) * std::exp(-time * 4.5F) +
               1.8F * roll.next(110) * std::exp(-time * 1.6F) + 1.6F * thump(time, 105, 0.22F) +
               0.16F * grit * random.signed_unit();
    });
}

core::Bytes beep() {
    return wav(0.07F, [](float time) { return 0.4F * std::sin(full_turn * 1760 * time); });
}

core::Bytes step(std::uint64_t seed) {
    Rumble sand{seed};
    return wav(0.18F, [&](float time) {
        return 0.6F * thump(time, 170, 0.03F) + 0.5F * sand.next(1500) * bell(time - 0.04F, 0.045F);
    });
}

} // namespace

Named<core::Bytes> sounds() {
    return {{"Explosion", explosion()}, {"Beep", beep()}, {"Step1", step(1)}, {"Step2", step(2)}};
}

} // namespace diorama::demo
