// Playing a model's clips: from keys to poses, and from poses to matrices.
#pragma once

#include "model/model.hpp"

namespace diorama::model {

Time duration_of(const Clip& clip);

/// Before its first key and after its last, a channel holds that key's value.
glm::vec4 value_at(const Channel& channel, float seconds);

/// Whether two values differ by no more than rounding.
bool alike(glm::vec4 a, glm::vec4 b);
/// Whether it never leaves this value.
bool rests_at(const Channel& channel, glm::vec4 value);
/// Its translation, rotation or scale.
glm::vec4 part_of(const Pose& pose, Channel::Target target);

/// Changes those parts of the nodes' poses that the clip moves.
void apply(const Clip& clip, float seconds, std::span<Pose> poses);

Pose mix(const Pose& from, const Pose& to, float share);

/// From each node to the model. With no poses, the nodes are at rest.
std::vector<glm::mat4> matrices_of(std::span<const Node> nodes, std::span<const Pose> poses = {});

} // namespace diorama::model
