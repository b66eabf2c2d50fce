// What a stage stands on: the surface that takes decals.
#pragma once

#include "diorama/geometry.hpp"

#include <variant>
#include <vector>

namespace diorama {

struct NoGround {};

/// Level and endless.
struct Plane {
    float height = 0;
};

/// A grid of heights, row by row. Columns run along X and rows along Y, from `corner`.
struct HeightMap {
    Vec2 corner;
    float spacing = 128;
    std::size_t columns = 0;
    std::vector<float> heights;
};

/// Any surface, with floors above one another if need be. Three corners make a triangle, which is
/// counter-clockwise from the side that is walked on.
struct Triangles {
    std::vector<Vec3> corners;
};

struct Ground {
    std::variant<Plane, NoGround, HeightMap, Triangles> shape;
    bool drawn = false; ///< Unless it is drawn, what lies under it shows.
    /// Whether it stops rays and capsules. If it does not, a decal lands on it only where there is
    /// no building to land on.
    bool solid = true;
};

} // namespace diorama
