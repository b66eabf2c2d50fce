#include "collision/geometry.hpp"

#include <glm/vector_relational.hpp>

#include <algorithm>

namespace diorama::collision {

void keep_nearer(const std::optional<Hit>& hit, Ray& ray, std::optional<Hit>& nearest) {
    if (hit && hit->distance <= ray.reach) {
        nearest = hit;
        ray.reach = hit->distance;
    }
}

std::optional<float> entry(const Ray& ray, const core::Bounds& box) {
    float enter = 0;
    float leave = ray.reach;
    for (int axis = 0; axis < 3; ++axis) {
        const float to_low = box.low[axis] - ray.origin[axis];
        const float to_high = box.high[axis] - ray.origin[axis];
        if (ray.direction[axis] == 0) {
            leave = to_low <= 0 && to_high >= 0 ? leave : -1;
            continue;
        }
        enter =
            std::max(enter, std::min(to_low / ray.direction[axis], to_high / ray.direction[axis]));
        leave =
            std::min(leave, std::max(to_low / ray.direction[axis], to_high / ray.direction[axis]));
    }
    return enter <= leave && !box.empty() ? std::optional{enter} : std::nullopt;
}

// Möller and Trumbore, 1997.
std::optional<Hit> intersect(const Ray& ray, const Triangle& triangle) {
    constexpr float seam = 1e-6F;
    const glm::vec3 first = triangle[1] - triangle[0];
    const glm::vec3 second = triangle[2] - triangle[0];
    const glm::vec3 offset = ray.origin - triangle[0];
    const glm::vec3 p = glm::cross(ray.direction, second);
    const glm::vec3 q = glm::cross(offset, first);
    const glm::vec3 solved =
        glm::vec3{glm::dot(offset, p), glm::dot(ray.direction, q), glm::dot(second, q)} /
        glm::dot(first, p);
    if (solved.x >= -seam && solved.y >= -seam && solved.x + solved.y <= 1 + seam &&
        solved.z >= 0 && solved.z <= ray.reach) {
        return Hit{solved.z, glm::cross(first, second), 0, solved};
    }
    return std::nullopt;
}

glm::vec3 nearest_on_segment(glm::vec3 point, glm::vec3 from, glm::vec3 to) {
    const glm::vec3 along = to - from;
    return from + along * core::clamp_finite(glm::dot(point - from, along) / glm::dot(along, along),
                                             0.0F, 1.0F);
}

glm::vec3 nearest_on_triangle(glm::vec3 point, const Triangle& triangle) {
    const glm::vec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    bool inside = glm::dot(normal, normal) > 0;
    glm::vec3 nearest = triangle[0];
    for (std::size_t i = 0; i < 3; ++i) {
        const glm::vec3 from = triangle[i];
        const glm::vec3 to = triangle[(i + 1) % 3];
        inside = inside && glm::dot(glm::cross(to - from, point - from), normal) >= 0;
        const glm::vec3 on_edge = nearest_on_segment(point, from, to);
        nearest = glm::distance(point, on_edge) < glm::distance(point, nearest) ? on_edge : nearest;
    }
    return inside
               ? point - normal * (glm::dot(point - triangle[0], normal) / glm::dot(normal, normal))
               : nearest;
}

core::Bounds bounds_of(std::span<const glm::vec3> points) {
    core::Bounds box;
    for (const glm::vec3& point : points) {
        box.add(point);
    }
    return box;
}

bool overlap(const core::Bounds& a, const core::Bounds& b) {
    return glm::all(glm::lessThanEqual(a.low, b.high)) &&
           glm::all(glm::lessThanEqual(b.low, a.high));
}

core::Bounds grown(const core::Bounds& box, float margin) {
    return {box.low - margin, box.high + margin};
}

core::Bounds transformed(const core::Bounds& box, const glm::mat4& transform) {
    if (box.empty()) {
        return box;
    }
    const glm::mat3 reach{glm::abs(glm::vec3{transform[0]}), glm::abs(glm::vec3{transform[1]}),
                          glm::abs(glm::vec3{transform[2]})};
    const glm::vec3 center = core::transform_point(transform, box.center());
    const glm::vec3 half = reach * (box.size() / 2.0F);
    return {center - half, center + half};
}

glm::vec3 corner_of(const core::Bounds& box, int index) {
    return {(index & 1) != 0 ? box.high.x : box.low.x, (index & 2) != 0 ? box.high.y : box.low.y,
            (index & 4) != 0 ? box.high.z : box.low.z};
}

void cover_with_level(const core::Bounds& box, float height, std::vector<Triangle>& triangles) {
    const glm::vec2 low = glm::vec2{box.low} - 1.0F;
    const glm::vec2 high = glm::vec2{box.high} + 1.0F;
    triangles.push_back({{{low, height}, {high.x, low.y, height}, {high, height}}});
    triangles.push_back({{{low, height}, {high, height}, {low.x, high.y, height}}});
}

} // namespace diorama::collision
