// Reading a sound between its samples, by band-limited interpolation with a Kaiser-windowed sinc
// (J. O. Smith, "Digital Audio Resampling").
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace diorama::audio {

/// A place in a sound, in samples. It is whole numbers, so it never drifts.
struct Cursor {
    std::int64_t sample = 0;
    std::uint32_t fraction = 0; ///< Of 2^32.
};

class Resampler {
public:
    /// `step` is how many samples of the sound pass for each sample of the mix.
    explicit Resampler(double step);

    void advance(Cursor& cursor) const;

    /// There is silence before `samples`, and after them unless they loop.
    float read(std::span<const float> samples, Cursor cursor, bool loops) const;

private:
    class Kernel;

    static const Kernel& kernel_for(double step);

    std::uint64_t step_; ///< Of 2^32.
    const Kernel* kernel_;
};

} // namespace diorama::audio
