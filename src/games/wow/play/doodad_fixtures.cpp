#include "games/wow/play/doodad_fixtures.hpp"

#include "frame/lens.hpp"

#include <fmt/core.h>

namespace diorama::wow {

std::string attachment_name(const m2::Attachment& attachment) {
    // clang-format off
    constexpr std::array names{
        "Shield", "Hand Right", "Hand Left", "Elbow Right", "Elbow Left", "Shoulder Right",
        "Shoulder Left", "Knee Right", "Knee Left", "Hip Right", "Hip Left", "Helm", "Back",
        "Shoulder Flap Right", "Shoulder Flap Left", "Chest Blood Front", "Chest Blood Back",
        "Breath", "Player Name", "Base", "Head", "Spell Hand Left", "Spell Hand Right", "Special 1",
        "Special 2", "Special 3", "Sheath Main Hand", "Sheath Off Hand", "Sheath Shield",
        "Player Name Mounted", "Large Weapon Left", "Large Weapon Right", "Hip Weapon Left",
        "Hip Weapon Right", "Chest", "Hand Arrow", "Bullet", "Spell Hand Omni", "Spell Hand Directed"};
    // clang-format on
    return attachment.id < names.size() ? names[attachment.id]
                                        : fmt::format("Attachment {}", attachment.id);
}

std::string camera_name(const m2::Camera& camera, std::size_t index) {
    return camera.type == m2::Camera::portrait         ? "Portrait"
           : camera.type == m2::Camera::character_info ? "Character Info"
                                                       : fmt::format("Camera {}", index);
}

asset::Socket socket_at(const m2::Attachment& attachment, const Moment& moment) {
    glm::mat4 frame = moment.matrix(attachment.bone);
    frame[3] = glm::vec4{core::transform_point(frame, attachment.position), 1};
    return {frame, moment.sample(attachment.visible, 1.0F) != 0};
}

std::optional<Light> light_at(const m2::Light& light, const Moment& moment,
                              const glm::mat4& transform) {
    // Within a few yards of the light, this follows the old client's 1 / (0.7 d + 0.03 d d).
    constexpr float falloff = 5;
    if (moment.sample(light.visible, 1.0F) == 0) {
        return std::nullopt;
    }
    const glm::mat4 frame = transform * moment.matrix(light.bone);
    const auto shine = [&](const m2::Track<glm::vec3>& color, const m2::Track<float>& intensity) {
        return core::plain(moment.sample(color, glm::vec3{1}) * moment.sample(intensity, 0.0F));
    };
    return Light{.directional = light.directional,
                 .position =
                     core::plain(light.directional ? core::unit_or(glm::vec3{frame[2]}, {0, 0, 1})
                                                   : core::transform_point(frame, light.position)),
                 .color = shine(light.color, light.intensity),
                 .ambient = shine(light.ambient_color, light.ambient_intensity),
                 .falloff = falloff * std::max(core::scale_of(transform).x, 1e-6F)};
}

Camera camera_at(const m2::Camera& camera, const Moment& moment, float aspect) {
    const Camera made{
        .eye = core::plain(camera.eye + moment.sample(camera.eye_offset, glm::vec3{0})),
        .target = core::plain(camera.target + moment.sample(camera.target_offset, glm::vec3{0})),
        .near_clip = camera.near_clip,
        .far_clip = camera.far_clip};
    return frame::with_lens(made, moment.sample(camera.field_of_view, camera.diagonal_radians),
                            aspect, moment.sample(camera.roll, 0.0F));
}

} // namespace diorama::wow
