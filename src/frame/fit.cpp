#include "frame/fit.hpp"

#include "frame/view_builder.hpp"

#include <algorithm>

namespace diorama::frame {

Camera fit_camera(std::span<const glm::vec3> points, glm::vec3 direction, float fov_degrees,
                  float aspect) {
    constexpr float picture_share = 0.9F;
    Camera camera{.eye = core::plain(direction), .target = {}, .fov_degrees = fov_degrees};
    if (points.empty()) {
        return {.fov_degrees = fov_degrees};
    }
    const Viewpoint axes = viewpoint_of(camera);
    const glm::mat3 to_world{axes.right, axes.up, axes.back};
    const glm::vec2 slope =
        glm::vec2{aspect, 1} * picture_share * std::tan(fov_degrees * core::radians_per_degree / 2);

    // Push each side of the frustum in until it touches a point; opposite sides meet at the eye.
    glm::vec2 high{-std::numeric_limits<float>::infinity()};
    glm::vec2 low = high;
    core::Bounds box;
    for (const glm::vec3& point : points) {
        const glm::vec3 seen = point * to_world;
        high = glm::max(high, slope * seen.z + glm::vec2{seen});
        low = glm::max(low, slope * seen.z - glm::vec2{seen});
        box.add(seen);
    }
    const glm::vec2 meeting = (high + low) / (2.0F * slope);
    const float nearest = box.high.z + std::max(0.25F * box.size().z, 1e-3F);
    const glm::vec2 middle = (high - low) / 2.0F;
    camera.eye =
        core::plain(to_world * glm::vec3{middle, std::max({meeting.x, meeting.y, nearest})});
    camera.target = core::plain(to_world * glm::vec3{middle, box.center().z});
    return camera;
}

} // namespace diorama::frame
