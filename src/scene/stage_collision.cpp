// The public Stage: questions about what is solid.
#include "scene/stage_state.hpp"

#include "collision/capsule.hpp"

namespace diorama {

using core::plain;
using core::to_glm;

std::optional<RayHit> Stage::cast_ray(Vec3 origin, Vec3 direction, float reach) const {
    const collision::Ray ray{to_glm(origin), core::unit_or(to_glm(direction), glm::vec3{0}), reach};
    const bool sound = core::is_finite(ray.origin) && ray.direction != glm::vec3{0} && reach >= 0;
    InstanceId owner = InstanceId::none;
    const std::optional<collision::Hit> hit =
        sound ? state_->world->world().cast(ray, owner) : std::nullopt;
    if (!hit) {
        return std::nullopt;
    }
    const auto index_of = [](int number) {
        return number < 0 ? std::nullopt : std::optional<std::size_t>{number};
    };
    const glm::vec3 normal = core::unit_or(hit->normal, -ray.direction);
    return RayHit{hit->distance,
                  plain(ray.at(hit->distance)),
                  plain(glm::dot(normal, ray.direction) > 0 ? -normal : normal),
                  owner,
                  index_of(hit->material),
                  index_of(hit->group)};
}

bool Stage::line_of_sight(Vec3 from, Vec3 to) const {
    const glm::vec3 way = to_glm(to) - to_glm(from);
    return !cast_ray(from, plain(way), glm::length(way));
}

std::optional<float> Stage::floor_height(Vec3 point) const {
    const std::optional<RayHit> hit = cast_ray(point, {0, 0, -1});
    return hit ? std::optional{hit->position.z} : std::nullopt;
}

Walked Stage::move_capsule(const Capsule& capsule, Vec3 feet, Vec3 motion) const {
    const auto collect = [this](const core::Bounds& box,
                                std::vector<collision::Triangle>& triangles) {
        state_->world->world().collect_solid(box, triangles);
    };
    return collision::walk(capsule, to_glm(feet), to_glm(motion), collect);
}

} // namespace diorama
