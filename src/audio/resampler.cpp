#include "audio/resampler.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <numbers>
#include <numeric>
#include <optional>

namespace diorama::audio {
namespace {

constexpr std::uint64_t one_sample = std::uint64_t{1} << 32;
constexpr double longest_step = 256;

constexpr int phase_bits = 7;
constexpr std::size_t phases = 1 << phase_bits;
constexpr std::size_t zero_crossings = 32;
constexpr double kaiser_beta = 8; ///< Leaves images and aliases 80 dB down.
constexpr std::size_t lanes = 8;

/// A sound that is read faster than the mix's rate needs a lower cutoff, and so a wider kernel.
constexpr int kernels_per_octave = 8;
constexpr int octaves = 4;
constexpr std::size_t most_taps = zero_crossings << octaves;

/// The modified Bessel function of order 0, by its series.
double bessel_i0(double x) {
    double sum = 1;
    double term = 1;
    for (int k = 1; term > 1e-12 * sum; ++k) {
        term *= x * x / (4.0 * k * k);
        sum += term;
    }
    return sum;
}

/// `x` counts zero crossings from the middle.
double windowed_sinc(double x) {
    const double edge = 2 * x / zero_crossings;
    if (std::abs(edge) >= 1) {
        return 0;
    }
    const double angle = std::numbers::pi * x;
    return (x == 0 ? 1 : std::sin(angle) / angle) *
           bessel_i0(kaiser_beta * std::sqrt(1 - edge * edge));
}

} // namespace

/// The weights of the samples around a cursor, at evenly spaced fractions from 0 to 1.
class Resampler::Kernel {
public:
    explicit Kernel(double stretch)
        : taps_{static_cast<std::size_t>(std::ceil(zero_crossings * stretch / lanes)) * lanes} {
        std::vector<double> row(taps_);
        for (std::size_t phase = 0; phase <= phases; ++phase) {
            const double middle =
                static_cast<double>(taps_before()) + static_cast<double>(phase) / phases;
            for (std::size_t tap = 0; tap < taps_; ++tap) {
                row[tap] = windowed_sinc((static_cast<double>(tap) - middle) / stretch);
            }
            const double sum = std::accumulate(row.begin(), row.end(), 0.0);
            for (const double weight : row) {
                weights_.push_back(static_cast<float>(weight / sum));
            }
        }
    }

    std::int64_t taps() const { return static_cast<std::int64_t>(taps_); }
    std::int64_t taps_before() const { return taps() / 2 - 1; }

    /// The sum runs in fixed lanes, so that it is the same with and without vector code.
    float apply(const float* window, std::uint32_t fraction) const {
        const float* below = &weights_[(fraction >> (32 - phase_bits)) * taps_];
        const float* above = below + taps_;
        const float between = static_cast<float>(fraction << phase_bits) / one_sample;
        std::array<float, lanes> sums{};
        for (std::size_t start = 0; start < taps_; start += lanes) {
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                const std::size_t tap = start + lane;
                sums[lane] += window[tap] * (below[tap] + between * (above[tap] - below[tap]));
            }
        }
        return std::accumulate(sums.begin(), sums.end(), 0.0F);
    }

private:
    std::size_t taps_;
    std::vector<float> weights_;
};

const Resampler::Kernel& Resampler::kernel_for(double step) {
    constexpr int last = kernels_per_octave * octaves;
    static std::array<std::once_flag, last + 1> made;
    static std::array<std::optional<Kernel>, last + 1> kernels;
    const double rung =
        std::clamp<double>(std::ceil(std::log2(step) * kernels_per_octave), 0, last);
    const auto index = static_cast<std::size_t>(rung);
    std::call_once(made[index],
                   [&] { kernels[index].emplace(std::exp2(rung / kernels_per_octave)); });
    return *kernels[index];
}

Resampler::Resampler(double step)
    : step_{static_cast<std::uint64_t>(std::llround(std::min(step, longest_step) * one_sample))},
      kernel_{&kernel_for(step)} {}

void Resampler::advance(Cursor& cursor) const {
    const std::uint64_t moved = cursor.fraction + step_;
    cursor.sample += static_cast<std::int64_t>(moved / one_sample);
    cursor.fraction = static_cast<std::uint32_t>(moved);
}

float Resampler::read(std::span<const float> samples, Cursor cursor, bool loops) const {
    const std::int64_t size = std::ssize(samples);
    const auto sample_at = [&](std::int64_t at) {
        return at < 0 || (at >= size && !loops) ? 0 : samples[at < size ? at : at % size];
    };
    if (size == 0) {
        return 0;
    }
    if (step_ == one_sample) {
        return sample_at(cursor.sample);
    }
    std::int64_t first = cursor.sample - kernel_->taps_before();
    first = loops && first >= size ? first % size : first;
    if (first >= 0 && first + kernel_->taps() <= size) {
        return kernel_->apply(&samples[first], cursor.fraction);
    }
    std::array<float, most_taps> window{};
    for (std::int64_t tap = 0; tap < kernel_->taps(); ++tap) {
        window[tap] = sample_at(first + tap);
    }
    return kernel_->apply(window.data(), cursor.fraction);
}

} // namespace diorama::audio
