// The seam through which effects meet the world: the ground, a building or the host's own geometry.
#pragma once

#include "core/math.hpp"

#include <array>
#include <optional>
#include <vector>

namespace diorama::stage {

using Triangle = std::array<glm::vec3, 3>;

class Surfaces {
public:
    virtual ~Surfaces() = default;

    /// Appends at least the triangles that touch the box, each once. Its Z range may be endless.
    virtual void collect(const core::Bounds& box, std::vector<Triangle>& triangles) const = 0;

    /// The height of the water's surface at a place, if there is water.
    virtual std::optional<float> water_height(glm::vec2 place) const = 0;
};

/// Appends two level triangles that cover the box as seen from above.
void cover_with_level(const core::Bounds& box, float height, std::vector<Triangle>& triangles);

} // namespace diorama::stage
