// The attachments, lights and cameras of an M2 model, at one time.
#pragma once

#include "games/wow/play/doodad_motion.hpp"

namespace diorama::wow {

/// Such as "Hand Right", or "Attachment 60" where the id has no well-known name.
std::string attachment_name(const m2::Attachment& attachment);
std::string camera_name(const m2::Camera& camera, std::size_t index);

asset::Socket socket_at(const m2::Attachment& attachment, const Moment& moment);
/// None while it is out. `transform` takes the model to the world.
std::optional<Light> light_at(const m2::Light& light, const Moment& moment,
                              const glm::mat4& transform);
Camera camera_at(const m2::Camera& camera, const Moment& moment, float aspect);

} // namespace diorama::wow
