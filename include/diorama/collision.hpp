// Questions about what is solid on a stage: the ground, buildings and their furniture.
#pragma once

#include "diorama/event.hpp"

#include <optional>

namespace diorama {

struct RayHit {
    float distance = 0;
    Vec3 position;
    Vec3 normal;                            ///< Of unit length, and facing the ray's origin.
    InstanceId instance = InstanceId::none; ///< None for the ground.
    /// As `Source::index` numbers the surface. None for the ground, for a doodad, and for a
    /// building's invisible walls.
    std::optional<std::size_t> material;
    std::optional<std::size_t> group; ///< Of a building.
};

/// Upright, and measured from its feet. The defaults suit a person, in yards.
struct Capsule {
    float radius = 0.35F;
    float height = 2;         ///< At least the step's height plus twice the radius.
    float step_height = 0.6F; ///< It walks up and down steps as high as this.
    float steepest_degrees = 50;
};

/// Where a capsule ends up.
struct Walked {
    Vec3 feet;
    bool on_floor = false;
    bool blocked = false; ///< A wall stopped it or turned it aside.
};

} // namespace diorama
