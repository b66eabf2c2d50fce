// Playing a model's clips: from keys to poses, and from poses to matrices.
#pragma once

#include "model/model.hpp"

namespace diorama::model {

Time duration_of(const Clip& clip);

/// Before its first key and after its last, a channel holds that key's value.
glm::vec4 value_at(const Channel& channel, float seconds);

/// Changes those parts of the nodes' poses that the clip moves.
void apply(const Clip& clip, float seconds, std::span<Pose> poses);

Pose mix(const Pose& from, const Pose& to, float share);

/// From each node to the model. With no poses, the nodes are at rest.
std::vector<glm::mat4> matrices_of(std::span<const Node> nodes, std::span<const Pose> poses = {});

} // namespace diorama::model
