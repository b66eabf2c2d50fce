// A frame's meshes and transforms, in the forms that a scene for export has.
#pragma once

#include "diorama/frame.hpp"
#include "diorama/model.hpp"
#include "model/scene.hpp"

#include <functional>

namespace diorama::sampling {

using Influences = std::vector<model::Scene::Influence>;

/// With only the vertices that the part uses. Without `influences_of` it is not skinned.
model::Scene::Primitive
primitive_of(const MeshPart& part, const Material& material,
             const std::function<Influences(const Vertex&)>& influences_of = {});

/// Shear is lost. An axis that has collapsed keeps a tiny length, so that the pose can be undone.
model::Scene::Pose pose_of(const glm::mat4& matrix);
glm::mat4 matrix_of(const model::Scene::Pose& pose);

/// Names it after its file, and sets its scale.
void title(model::Scene& scene, const ModelInfo& info);

} // namespace diorama::sampling
