// The seam through which effects meet the world: the ground, a building or the host's own geometry.
#pragma once

#include "collision/geometry.hpp"

#include <array>
#include <optional>
#include <vector>

namespace diorama::asset {

using collision::Triangle;

class Collider {
public:
    virtual ~Collider() = default;

    /// Appends at least the triangles that touch the box, each once.
    virtual void collect(const core::Bounds& box, std::vector<Triangle>& triangles) const = 0;

    /// The first solid triangle, from either side.
    virtual std::optional<collision::Hit> cast(const collision::Ray& ray) const = 0;

    /// The height of the water's surface over or under a point, if there is water.
    virtual std::optional<float> water_height(glm::vec3 point) const = 0;

    /// A box that holds all its triangles, if it knows one. Finding it may take long.
    virtual std::optional<core::Bounds> extent() const { return std::nullopt; }
};

} // namespace diorama::asset
