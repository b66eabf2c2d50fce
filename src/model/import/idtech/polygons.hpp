// From polygons with separate corners to surfaces.
#pragma once

#include "model/model.hpp"

#include <array>

namespace diorama::importing::idtech {

/// Its corners run counter-clockwise from the front.
struct Triangle {
    std::size_t material = 0;
    std::array<model::Vertex, 3> corners;
    std::optional<std::array<glm::vec3, 3>>
        colors; ///< In display space. All triangles of an object have them, or none.
};

/// One surface for each material, in which equal corners are one vertex.
std::vector<model::Surface> surfaces_of(std::span<const Triangle> triangles);

/// Gives each vertex the mean normal of all triangles that meet at its place, as the game does for
/// a mesh that has none. Places are rounded to multiples of `slop`, unless that is zero.
void average_normals(model::Surface& surface, float slop);

} // namespace diorama::importing::idtech
