#include "effects/atlas.hpp"

#include <algorithm>

namespace diorama::effects {

std::uint32_t CellRun::cell_at(float progress) const {
    // Squeezed a little, so that the very end shows the last cell and not the first again.
    const double turns =
        (0.99 * core::clamp_finite(progress, 0.0F, 1.0F) + 0.005) * std::max(repeats, 1U);
    const double cells = static_cast<double>(std::max(first, last) - std::min(first, last)) + 1;
    const auto steps = static_cast<std::uint32_t>((turns - std::floor(turns)) * cells);
    return first <= last ? first + steps : first - steps;
}

UvRect Atlas::rect(std::uint32_t cell) const {
    const std::uint32_t across = std::max(columns, 1U);
    const std::uint32_t down = std::max(rows, 1U);
    const glm::vec2 size = 1.0F / glm::vec2{across, down};
    const glm::vec2 corner = glm::vec2{cell % across, cell / across % down} * size;
    return {corner, corner + size};
}

} // namespace diorama::effects
