// Where a view is seen from.
#pragma once

#include "core/math.hpp"

namespace diorama::frame {

/// A camera's position and unit axes, which billboards turn to.
struct Viewpoint {
    glm::vec3 eye{0};
    glm::vec3 right{0, 1, 0};
    glm::vec3 up{0, 0, 1};
    glm::vec3 back{1, 0, 0}; ///< From the scene towards the viewer.

    /// How far a point is along the line of sight; never NaN, so that it can be sorted by.
    float depth_of(glm::vec3 point) const {
        const float depth = glm::dot(eye - point, back);
        return std::isnan(depth) ? 0 : depth;
    }

    /// The same camera, in the space that `transform` takes to this one's.
    Viewpoint within(const glm::mat4& transform) const;
};

} // namespace diorama::frame
