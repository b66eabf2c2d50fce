#include "demo/noise.hpp"

#include "core/random.hpp"

namespace diorama::demo {
namespace {

float gradient_noise(glm::vec2 place, glm::ivec2 period) {
    const glm::ivec2 cell{glm::floor(place)};
    const glm::ivec2 home = (cell % period + period) % period;
    const glm::vec2 within = place - glm::vec2{cell};
    const auto corner = [&](int x, int y) {
        const std::uint64_t column = home.x + x == period.x ? 0 : home.x + x;
        const std::uint64_t row = home.y + y == period.y ? 0 : home.y + y;
        core::Random random{column << 20U | row};
        const glm::vec2 slope{random.signed_unit(), random.signed_unit()};
        return glm::dot(slope, within - glm::vec2{x, y});
    };
    const glm::vec2 blend = within * within * (3.0F - 2.0F * within);
    return glm::mix(glm::mix(corner(0, 0), corner(1, 0), blend.x),
                    glm::mix(corner(0, 1), corner(1, 1), blend.x), blend.y);
}

} // namespace

float noise(glm::vec2 place, int octaves, glm::ivec2 period) {
    float sum = 0;
    float weight = 1;
    for (int octave = 0; octave < octaves; ++octave) {
        sum += weight * gradient_noise(place, period);
        place = place * 2.0F + glm::vec2{5.3F, 1.7F};
        period *= 2;
        weight *= 0.55F;
    }
    return sum;
}

} // namespace diorama::demo
