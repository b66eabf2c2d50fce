// A texture cut into equal cells, and animations that run through them.
#pragma once

#include "core/math.hpp"

#include <cstdint>

namespace diorama::effects {

/// From `first` to `last`, both included and in either direction, `repeats` times over.
struct CellRun {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    std::uint32_t repeats = 1; ///< Zero counts as one.

    /// `progress` runs from 0 to 1.
    std::uint32_t cell_at(float progress) const;
};

struct UvRect {
    glm::vec2 top_left{0};
    glm::vec2 bottom_right{1};

    glm::vec2 at(glm::vec2 share) const { return glm::mix(top_left, bottom_right, share); }
};

struct Atlas {
    std::uint32_t rows = 1; ///< Zero counts as one.
    std::uint32_t columns = 1;

    /// Cells count from 0, left to right and then top to bottom, and wrap around.
    UvRect rect(std::uint32_t cell) const;
};

} // namespace diorama::effects
