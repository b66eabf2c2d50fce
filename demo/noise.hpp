// Smooth noise, and the few curves that turn it into pictures.
#pragma once

#include "core/math.hpp"

namespace diorama::demo {

constexpr float full_turn = 2 * core::pi;

/// Octaves of gradient noise, within about 0.6 of zero. It repeats every `period` units.
float noise(glm::vec2 place, int octaves, glm::ivec2 period = {256, 256});

/// Rises smoothly from zero at `from` to one at `to`, which may be the smaller.
inline float ramp(float from, float to, float value) {
    const float share = glm::clamp((value - from) / (to - from), 0.0F, 1.0F);
    return share * share * (3 - 2 * share);
}

/// One at zero, and about a third at `width` to either side.
inline float bell(float value, float width) {
    return std::exp(-value * value / (width * width));
}

inline glm::vec2 heading(float radians) {
    return {std::cos(radians), std::sin(radians)};
}

} // namespace diorama::demo
