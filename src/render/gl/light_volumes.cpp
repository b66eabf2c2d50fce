#include "render/gl/light_volumes.hpp"

#include "collision/geometry.hpp"
#include "core/try.hpp"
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

float distance_to(const core::Bounds& box, const View& view) {
    const glm::vec3 eye = core::to_glm(view.camera.eye);
    const float distance = glm::distance(eye, glm::min(glm::max(eye, box.low), box.high));
    return std::isnan(distance) ? collision::endless : distance;
}

} // namespace

void LightVolumes::add(const Light& light, const LightVolume& volume, Vec3 color, bool is_ambient) {
    const bool is_pyramid = volume.shape == LightVolume::Shape::pyramid;
    const VolumeKind kind = is_ambient   ? VolumeKind::ambient
                            : is_pyramid ? VolumeKind::projected
                                         : VolumeKind::direct;
    const glm::vec4 tone{glm::clamp(core::to_glm(color), 0.0F, 1e3F), static_cast<float>(kind)};
    if (volume.fog_depth > 0 ? is_ambient : !(tone.r + tone.g + tone.b > 0)) {
        return;
    }
    const glm::vec4 source{core::to_glm(light.position), light.directional ? 0 : 1};
    const glm::mat4 to_world = core::to_glm(volume.transform);
    const glm::vec4 plain{-1, -1, 0, 1};
    if (volume.shape == LightVolume::Shape::everywhere) {
        const glm::vec4 none{0};
        all_.push_back({{none, none, none, source, tone, plain, none},
                        {glm::vec3{-collision::endless}, glm::vec3{collision::endless}},
                        &volume});
    } else if (std::isnormal(glm::determinant(to_world))) {
        const glm::mat4 rows = glm::transpose(glm::inverse(to_world));
        all_.push_back({{rows[0], rows[1], rows[2], source, tone, plain, {1, 0, 0, 0}},
                        frame::bounds_of(volume),
                        &volume});
    }
}

void LightVolumes::load_images() {
    (images_ ? *images_ : images_.emplace()).begin_view();
    for (auto& [packed, bounds, volume] : all_) {
        if (volume->projection != nullptr && volume->falloff != nullptr) {
            const std::size_t tile = images_->tile_of(*volume->projection);
            const auto [begin, end] = volume->falloff_span;
            packed[5] = {tile + std::size_t{light_images_across} * light_images_across *
                                    images_->tile_of(*volume->falloff),
                         -1, begin, 1 / (end - begin)};
            packed[6] = {core::to_glm(volume->uv.u_axis), core::to_glm(volume->uv.offset)};
        }
    }
}

Result<> LightVolumes::load_shadows(const View& view, const ShadowMaps::Draw& draw) {
    std::vector<Placed*> casting;
    for (Placed& light : all_) {
        if (light.volume->casts_shadows && light.volume->shape != LightVolume::Shape::everywhere &&
            light.packed[4].a != static_cast<float>(VolumeKind::ambient)) {
            casting.push_back(&light);
        }
    }
    std::ranges::stable_sort(casting, {},
                             [&](const Placed* light) { return distance_to(light->bounds, view); });
    std::vector<ShadowMaps::Source> sources;
    for (const Placed* light : casting) {
        const Packed& packed = light->packed;
        ShadowMaps::Source& source = sources.emplace_back(ShadowMaps::Source{
            packed[3], glm::transpose(glm::mat4{packed[0], packed[1], packed[2], {0, 0, 0, 1}}),
            light->bounds});
        source.bounds.add(packed[3].w != 0 ? glm::vec3{packed[3]} : light->bounds.low);
    }
    const Result<std::vector<std::size_t>> slots =
        (shadows_ ? *shadows_ : shadows_.emplace()).update(view, sources, draw);
    DIORAMA_TRY(slots);
    for (std::size_t i = 0; i < slots->size(); ++i) {
        casting[i]->packed[5].y = static_cast<float>((*slots)[i]);
    }
    return {};
}

Result<> LightVolumes::load(const View& view, const ShadowMaps::Draw& draw) {
    all_.clear();
    fogs_.clear();
    features_.reset();
    const glm::mat4 to_clip = core::to_glm(view.projection) * core::to_glm(view.world_to_eye);
    for (const Light& light : view.lights) {
        if (!light.volume || (light.volume->shape != LightVolume::Shape::everywhere &&
                              !frame::may_show(frame::bounds_of(*light.volume), to_clip))) {
            continue;
        }
        add(light, *light.volume, light.color, false);
        if (light.volume->shape != LightVolume::Shape::pyramid) {
            add(light, *light.volume, light.ambient, true);
        }
    }
    const auto fogs = std::ranges::stable_partition(
        all_, [](const Placed& one) { return !(one.volume->fog_depth > 0); });
    std::ranges::stable_sort(fogs, {},
                             [&](const Placed& one) { return distance_to(one.bounds, view); });
    for (std::ptrdiff_t i = std::min<std::ptrdiff_t>(std::ssize(fogs), most_fog_volumes);
         i-- > 0;) {
        const Placed* fog = &fogs[i];
        fogs_.insert(fogs_.end(), {fog->packed[0],
                                   fog->packed[1],
                                   fog->packed[2],
                                   {glm::vec3{fog->packed[4]}, fog->volume->fog_depth}});
    }
    all_.erase(fogs.begin(), fogs.end());

    features_[fog_volumes_feature] = !fogs_.empty();
    features_[volumes_feature] = !all_.empty();
    features_[map_lights_feature] = std::ranges::any_of(all_, [](const Placed& one) {
        return one.volume->casts_shadows || one.volume->projection != nullptr;
    });
    if (!features_[map_lights_feature]) {
        return {};
    }
    load_images();
    return load_shadows(view, draw);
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
