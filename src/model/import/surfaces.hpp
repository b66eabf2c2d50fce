// What the readers of glTF, OBJ and FBX share in making a sound Model.
#pragma once

#include "model/model.hpp"

#include <array>

namespace diorama::importing {

/// Twice the polygon's area, in the direction that it faces.
glm::vec3 area_of(std::span<const glm::vec3> outline);

/// The corners of each triangle of a polygon, which may be concave. They turn as the polygon does.
/// Projects name triangles by their middles, so the way in which it cuts must never change.
std::vector<std::array<std::size_t, 3>> triangulate(std::span<const glm::vec3> outline);

/// Drops the triangles that are not finite, and the vertices that nothing uses. Other numbers
/// become finite, and directions of unit length. A triangle that lacks a normal is flat.
void tidy(model::Surface& surface);
/// The same for each of its surfaces. One that is left with no triangle goes, and a mesh that is
/// left with no surface goes from its nodes.
void tidy(model::Model& model);

/// In OBJ and FBX a picture replaces the colour, and an opacity of zero is a slip. This turns a
/// material that holds what such a file says into one that looks as was meant.
void settle_classic(model::Material& material);

/// Gives a pose in place of its matrix to each node that a clip moves, and a node of its own to
/// each skinned mesh whose node has another job. Cameras and lights become such as can be used.
void settle_nodes(model::Model& model);

} // namespace diorama::importing
