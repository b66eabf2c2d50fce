// A frame's meshes and transforms, in the forms that a model for export has.
#pragma once

#include "diorama/frame.hpp"
#include "diorama/model.hpp"
#include "model/model.hpp"

#include <functional>

namespace diorama::sampling {

using Influences = std::vector<model::Influence>;

/// From the weights of nodes, with the heaviest first.
Influences influences_from(const std::map<std::size_t, float>& weights);

/// With only the vertices that the part uses. Without `influences_of` it is not skinned.
model::Surface surface_of(const MeshPart& part, const Material& material,
                          const std::function<Influences(const Vertex&)>& influences_of = {});

/// Shear is lost. An axis that has collapsed keeps a tiny length, so that the pose can be undone.
model::Pose pose_of(const glm::mat4& matrix);

/// Names it after its file, and sets its scale.
void title(model::Model& model, const ModelInfo& info);

} // namespace diorama::sampling
