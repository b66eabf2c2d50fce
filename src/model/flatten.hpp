// A model as it stands at rest, for those who need only its triangles and lights in one space.
#pragma once

#include "model/model.hpp"

namespace diorama::model {

/// Moves a surface, keeping its front outside under a mirror. Triangles that are then not finite
/// go, and a normal with no direction becomes that of a triangle.
void transform(Surface& surface, const glm::mat4& matrix);

/// Bakes the nodes and skins into what they carry. Each node that shows triangles then has a mesh
/// of its own name, in the model's space, as are the lights and cameras. The nodes remain, with no
/// parents and nothing on them, to mark their places. The clips go. A second call changes nothing.
Model flatten(Model model);

/// Of a flattened model's node, with no turn or scale when the artist gave it none.
glm::mat4 placement_of(const Node& node, const Model& model);

} // namespace diorama::model
