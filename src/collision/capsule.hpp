// A walker: an upright capsule that slides along walls, climbs steps and keeps to the floor.
#pragma once

#include "collision/geometry.hpp"
#include "diorama/collision.hpp"

#include <functional>
#include <vector>

namespace diorama::collision {

/// Appends at least the solid triangles that touch a box.
using Collector = std::function<void(const core::Bounds&, std::vector<Triangle>&)>;

/// See Stage::move_capsule.
Walked walk(const Capsule& capsule, glm::vec3 feet, glm::vec3 motion, const Collector& collect);

} // namespace diorama::collision
