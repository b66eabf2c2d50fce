#include "render/gl/light_volumes.hpp"

#include "collision/geometry.hpp"
#include "frame/meshes.hpp"
#include "render/gl/shaders.hpp"

#include <glm/matrix.hpp>

#include <algorithm>

namespace diorama::render {
namespace {

/// About how much of a light arrives at the nearest point of a box.
float strength_at(const LightVolumes::Packed& light, const core::Bounds& box) {
    const glm::vec4 nearest{glm::clamp(glm::vec3{light[3]}, box.low, box.high), 1};
    const glm::vec3 within{glm::dot(light[0], nearest), glm::dot(light[1], nearest),
                           glm::dot(light[2], nearest)};
    const float strength =
        (light[4].r + light[4].g + light[4].b) / (0.2F + glm::dot(within, within));
    return std::isnan(strength) ? 0 : strength;
}

} // namespace

void LightVolumes::add(const Light& light, const LightVolume& volume, Vec3 color, bool is_ambient) {
    const bool is_pyramid = volume.shape == LightVolume::Shape::pyramid;
    const VolumeKind kind = is_ambient   ? VolumeKind::ambient
                            : is_pyramid ? VolumeKind::projected
                                         : VolumeKind::direct;
    const glm::vec4 tone{glm::clamp(core::to_glm(color), 0.0F, 1e3F), static_cast<float>(kind)};
    if (!(tone.r + tone.g + tone.b > 0)) {
        return;
    }
    const glm::vec4 source{core::to_glm(light.position), light.directional ? 0 : 1};
    const glm::mat4 to_world = core::to_glm(volume.transform);
    if (volume.shape == LightVolume::Shape::everywhere) {
        const glm::vec4 none{0};
        all_.push_back({{none, none, none, source, tone},
                        {glm::vec3{-collision::endless}, glm::vec3{collision::endless}}});
    } else if (std::isnormal(glm::determinant(to_world))) {
        const glm::mat4 rows = glm::transpose(glm::inverse(to_world));
        const core::Bounds shape{{is_pyramid ? 0 : -1, -1, -1}, glm::vec3{1}};
        all_.push_back(
            {{rows[0], rows[1], rows[2], source, tone}, collision::transformed(shape, to_world)});
    }
}

void LightVolumes::load(const View& view) {
    all_.clear();
    for (const Light& light : view.lights) {
        if (light.volume) {
            add(light, *light.volume, light.color, false);
        }
        if (light.volume && light.volume->shape != LightVolume::Shape::pyramid) {
            add(light, *light.volume, light.ambient, true);
        }
    }
}

std::span<const LightVolumes::Packed> LightVolumes::reaching(const View& view, const Item& item) {
    ranks_.clear();
    chosen_.clear();
    if (!item.material.lit) {
        return {};
    }
    const core::Bounds box = frame::bounds_of(view, item);
    for (std::size_t i = 0; i < all_.size(); ++i) {
        if (collision::overlap(all_[i].bounds, box)) {
            ranks_.emplace_back(-strength_at(all_[i].packed, box), i);
        }
    }
    if (ranks_.size() > most_light_volumes) {
        std::ranges::sort(ranks_);
        ranks_.resize(most_light_volumes);
    }
    for (const auto& [rank, index] : ranks_) {
        chosen_.push_back(all_[index].packed);
    }
    return chosen_;
}

} // namespace diorama::render
