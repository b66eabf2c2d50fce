#include "games/warcraft/play/fixtures.hpp"

#include "core/text.hpp"
#include "frame/lens.hpp"

namespace diorama::warcraft {
namespace {

/// An omni light is a quarter as bright at this distance.
constexpr float light_falloff = 64;

} // namespace

ModelLight::ModelLight(const mdx::Light& record, const Skeleton& skeleton,
                       const LoadContext& context)
    : node_{skeleton.index_of(record.node)}, type_{record.type},
      visibility_{visibility_curve(record.visibility, context)},
      color_{record.color, glm::vec3{0}, context}, intensity_{record.intensity, 0, context},
      ambient_color_{record.ambient_color, glm::vec3{0}, context},
      ambient_intensity_{record.ambient_intensity, 0, context},
      attenuation_start_{record.attenuation_start, 0, context},
      attenuation_end_{record.attenuation_end, 0, context} {}

std::optional<Light> ModelLight::at(const Moment& moment, const glm::mat4& frame) const {
    if (visibility_.at(moment) <= 0) {
        return std::nullopt;
    }
    Light light{.ambient = core::plain(ambient_color_.at(moment) * ambient_intensity_.at(moment))};
    if (type_ != mdx::LightType::ambient) {
        light.color = core::plain(color_.at(moment) * intensity_.at(moment));
    }
    if (type_ == mdx::LightType::directional || type_ == mdx::LightType::ambient) {
        light.directional = true;
        light.position = core::plain(core::unit_or(glm::vec3{frame[2]}, {0, 0, 1}));
        return light;
    }
    const float scale = std::max(core::scale_of(frame).x, 1e-6F);
    light.position = core::plain(glm::vec3{frame[3]});
    light.falloff = light_falloff * scale;
    light.fade_end = std::max(attenuation_end_.at(moment), 0.0F) * scale;
    light.fade_start = std::min(attenuation_start_.at(moment) * scale, light.fade_end);
    return light;
}

AttachmentPoint::AttachmentPoint(const mdx::Attachment& record, const Skeleton& skeleton,
                                 const LoadContext& context)
    : node_{skeleton.index_of(record.node)}, path_{core::trim(record.path.value)},
      visibility_{visibility_curve(record.visibility, context)} {}

ModelCamera::ModelCamera(const mdx::Camera& record, const LoadContext& context)
    : eye_{record.eye}, target_{record.target}, diagonal_radians_{record.field_of_view},
      near_clip_{record.near_clip}, far_clip_{record.far_clip},
      eye_offset_{record.eye_offset, glm::vec3{0}, glm::vec3{0}, context},
      target_offset_{record.target_offset, glm::vec3{0}, glm::vec3{0}, context},
      roll_{record.roll, 0, 0, context} {}

Camera ModelCamera::at(const Moment& moment, float aspect) const {
    const Camera camera{.eye = core::plain(eye_ + eye_offset_.at(moment)),
                        .target = core::plain(target_ + target_offset_.at(moment)),
                        .near_clip = near_clip_,
                        .far_clip = far_clip_};
    return frame::with_lens(camera, diagonal_radians_, aspect, roll_.at(moment));
}

} // namespace diorama::warcraft
