// Rays, triangles and boxes, and the plain tests between them.
#pragma once

#include "core/math.hpp"

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace diorama::collision {

constexpr float endless = std::numeric_limits<float>::infinity();

using Triangle = std::array<glm::vec3, 3>;

/// Distances along it are in lengths of `direction`, so they survive a change of space.
struct Ray {
    glm::vec3 origin{0};
    glm::vec3 direction{0, 0, -1};
    float reach = endless;

    glm::vec3 at(float distance) const { return origin + direction * distance; }
};

struct Hit {
    float distance = 0;
    glm::vec3 normal{0, 0, 1}; ///< Of the triangle's front, and not of unit length.
    std::uint32_t triangle = 0;
    glm::vec2 barycentrics{0}; ///< Of the triangle's second and third corner.
    int material = -1;         ///< A Collider fills these two in when it knows them.
    int group = -1;
};

/// Keeps the nearer of the two in `nearest`, and shortens the ray to it.
void keep_nearer(const std::optional<Hit>& hit, Ray& ray, std::optional<Hit>& nearest);

/// Where the ray enters the box; zero when it starts inside.
std::optional<float> entry(const Ray& ray, const core::Bounds& box);

/// Meets a triangle from either side.
std::optional<Hit> intersect(const Ray& ray, const Triangle& triangle);

glm::vec3 nearest_on_segment(glm::vec3 point, glm::vec3 from, glm::vec3 to);
glm::vec3 nearest_on_triangle(glm::vec3 point, const Triangle& triangle);

core::Bounds bounds_of(std::span<const glm::vec3> points);
bool overlap(const core::Bounds& a, const core::Bounds& b);
core::Bounds grown(const core::Bounds& box, float margin);
core::Bounds transformed(const core::Bounds& box, const glm::mat4& transform);

/// Bit 0 of the index chooses the high X, bit 1 the high Y and bit 2 the high Z.
glm::vec3 corner_of(const core::Bounds& box, int index);

/// Appends two level triangles that cover the box as seen from above.
void cover_with_level(const core::Bounds& box, float height, std::vector<Triangle>& triangles);

} // namespace diorama::collision
