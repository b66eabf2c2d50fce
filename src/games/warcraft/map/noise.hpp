// Smooth noise, for the ground, the cliffs and the trees that stand in for the game's.
#pragma once

#include "core/math.hpp"
#include "core/random.hpp"

namespace diorama::warcraft {

/// With a period above zero, it repeats after that many cells each way.
inline core::Random random_at(glm::ivec2 cell, int period, int seed) {
    cell = period > 0 ? (cell % period + period) % period : cell;
    return core::Random{static_cast<std::uint64_t>((std::int64_t{cell.x} * 73'856'093) ^
                                                   (std::int64_t{cell.y} * 19'349'663) ^
                                                   (std::int64_t{seed} << 40))};
}

/// From -1 to 1, with a value of its own at each whole place.
inline float noise(glm::vec2 place, int period = 0, int seed = 0) {
    const glm::vec2 floor = glm::floor(place);
    const glm::vec2 share = glm::smoothstep(0.0F, 1.0F, place - floor);
    const auto at = [&](int x, int y) {
        return random_at(glm::ivec2{floor} + glm::ivec2{x, y}, period, seed).signed_unit();
    };
    return glm::mix(glm::mix(at(0, 0), at(1, 0), share.x), glm::mix(at(0, 1), at(1, 1), share.x),
                    share.y);
}

inline glm::vec3 color_of(std::uint32_t rgb) {
    return glm::vec3{rgb >> 16, (rgb >> 8) & 0xFF, rgb & 0xFF} / 255.0F;
}

inline std::array<std::uint8_t, 4> to_bytes(glm::vec4 color) {
    return std::bit_cast<std::array<std::uint8_t, 4>>(
        glm::vec<4, std::uint8_t>{glm::clamp(color, 0.0F, 1.0F) * 255.0F + 0.5F});
}

} // namespace diorama::warcraft
