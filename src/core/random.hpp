// Random numbers that are a pure function of a key, so that no order of work can change them.
// The mixing is SplitMix64 (Steele, Lea and Flood, 2014).
#pragma once

#include <cstdint>

namespace diorama::core {

class Random {
public:
    constexpr Random() = default;
    explicit constexpr Random(std::uint64_t seed) : state_{seed} {}

    /// An independent sequence for one part of this one's owner: an emitter, a birth.
    constexpr Random keyed(std::uint64_t key) const {
        return Random{Random{Random{state_}.next() ^ key}.next()};
    }

    constexpr std::uint64_t next() {
        std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
        z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
        z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
        return z ^ (z >> 31);
    }

    /// From 0 up to 1.
    constexpr float unit() { return static_cast<float>(next() >> 40) * 0x1p-24F; }
    /// From -1 up to 1.
    constexpr float signed_unit() { return 2 * unit() - 1; }

private:
    std::uint64_t state_ = 0;
};

} // namespace diorama::core
