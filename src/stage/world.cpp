#include "stage/world.hpp"

#include "stage/ground.hpp"
#include "stage/scene.hpp"
#include "stage/view_builder.hpp"

#include <glm/matrix.hpp>

#include <algorithm>

namespace diorama::stage {

using collision::Hit;
using collision::Ray;
using Key = collision::BoxTree::Key;
using core::transform_point;
using core::transform_vector;

namespace {

const Surfaces* surfaces_of(const Actor& actor) {
    const Place* place = actor.instance->place();
    return place ? place : actor.instance->surfaces();
}

template <class Part, class Visit>
void visit_if_shown(const Actor& actor, const Part& part, Time now, const Visit& visit) {
    const Socket where = actor.locate(now);
    if (where.visible && std::isnormal(glm::determinant(where.transform))) {
        visit(actor, part, where.transform, glm::inverse(where.transform));
    }
}

} // namespace

void Sights::add(const glm::mat4& transform, std::unique_ptr<const Sight> sight) {
    sights_.push_back({transform, glm::inverse(transform), std::move(sight)});
}

bool Sights::sees(const core::Bounds& box) const {
    return std::ranges::all_of(sights_, [&](const Placed& one) {
        return one.sight->sees(collision::transformed(box, one.to_place));
    });
}

RoomLight Sights::light_at(glm::vec3 point) const {
    for (const Placed& one : sights_) {
        if (std::optional<RoomLight> light =
                one.sight->light_at(transform_point(one.to_place, point))) {
            light->towards = core::plain(core::unit_or(
                transform_vector(one.to_world, core::to_glm(light->towards)), {0, 0, 1}));
            return *light;
        }
    }
    return {};
}

void World::add(const Actor& actor) {
    if (actor.instance->place() != nullptr) {
        places_.push_back(&actor);
    }
    if (surfaces_of(actor) != nullptr) {
        solids_[actor.id] = &actor;
        unindexed_.insert(static_cast<Key>(actor.id));
    }
}

void World::update(const Actor& actor) {
    const Surfaces* surfaces = surfaces_of(actor);
    if (surfaces == nullptr) {
        return;
    }
    const auto key = static_cast<Key>(actor.id);
    const std::optional<core::Bounds> extent = surfaces->extent();
    unindexed_.erase(key);
    if (!actor.solid) {
        index_.erase(key);
    } else if (!extent || actor.parent != nullptr || actor.role != Actor::Role::added) {
        index_.erase(key);
        unindexed_.insert(key);
    } else {
        // A glide mixes two matrices, so it stays within the box around both its ends.
        core::Bounds box = collision::transformed(*extent, actor.transform);
        if (actor.glide.length > Time{}) {
            const core::Bounds before = collision::transformed(*extent, actor.glide.from);
            box.add(before.low);
            box.add(before.high);
        }
        index_.set(key, box);
    }
}

void World::remove(const Actor& actor) {
    std::erase(places_, &actor);
    if (solids_.erase(actor.id) > 0) {
        index_.erase(static_cast<Key>(actor.id));
        unindexed_.erase(static_cast<Key>(actor.id));
    }
}

template <class Visit>
void World::for_each_place(const Visit& visit) const {
    for (const Actor* actor : places_) {
        visit_if_shown(*actor, *actor->instance->place(), now_, visit);
    }
}

template <class Visit>
void World::for_each_solid(std::vector<Key> near, const Visit& visit) const {
    near.insert(near.end(), unindexed_.begin(), unindexed_.end());
    std::ranges::sort(near);
    for (const Key key : near) {
        const Actor& actor = *solids_.at(InstanceId{key});
        visit_if_shown(actor, *surfaces_of(actor), now_, visit);
    }
}

void World::collect(const core::Bounds& box, std::vector<Triangle>& triangles) const {
    const std::size_t before = triangles.size();
    collect_solid(box, triangles);
    if (terrain_ != nullptr && !terrain_->is_solid() && triangles.size() == before) {
        terrain_->collect(box, triangles);
    }
}

void World::collect_solid(const core::Bounds& box, std::vector<Triangle>& triangles) const {
    if (terrain_ != nullptr && terrain_->is_solid()) {
        terrain_->collect(box, triangles);
    }
    // In the space of a solid that is turned, the box is larger.
    std::vector<Key> near;
    index_.find(collision::grown(box, glm::length(box.size())), near);
    for_each_solid(std::move(near), [&](const Actor&, const Surfaces& place,
                                        const glm::mat4& to_world, const glm::mat4& to_place) {
        const std::size_t first = triangles.size();
        place.collect(collision::transformed(box, to_place), triangles);
        for (Triangle& triangle : std::span{triangles}.subspan(first)) {
            for (glm::vec3& corner : triangle) {
                corner = transform_point(to_world, corner);
            }
        }
    });
}

std::optional<Hit> World::cast(const Ray& ray) const {
    InstanceId owner = InstanceId::none;
    return cast(ray, owner);
}

std::optional<Hit> World::cast(Ray ray, InstanceId& owner) const {
    std::optional<Hit> nearest;
    if (terrain_ != nullptr && terrain_->is_solid()) {
        collision::keep_nearer(terrain_->cast(ray), ray, nearest);
    }
    std::vector<Key> near;
    index_.find(ray, near);
    for_each_solid(std::move(near), [&](const Actor& actor, const Surfaces& place, const glm::mat4&,
                                        const glm::mat4& to_place) {
        if (auto hit = place.cast({transform_point(to_place, ray.origin),
                                   transform_vector(to_place, ray.direction), ray.reach})) {
            hit->normal = hit->normal * glm::mat3{to_place};
            collision::keep_nearer(hit, ray, nearest);
            owner = actor.origin;
        }
    });
    return nearest;
}

std::optional<float> World::water_height(glm::vec3 point) const {
    std::optional<float> height = terrain_ ? terrain_->water_height(point) : std::nullopt;
    for_each_solid({}, [&](const Actor&, const Surfaces& place, const glm::mat4& to_world,
                           const glm::mat4& to_place) {
        const glm::vec3 inside = transform_point(to_place, point);
        if (const std::optional<float> own = place.water_height(inside)) {
            height = transform_point(to_world, {inside.x, inside.y, *own}).z;
        }
    });
    return height;
}

Camera World::fit_near_clip(Camera camera) const {
    if (camera.near_clip > 0) {
        return camera;
    }
    const glm::vec3 eye = core::to_glm(camera.eye);
    for_each_place([&](const Actor&, const Place& place, const glm::mat4& to_world,
                       const glm::mat4&) {
        const core::Bounds box = collision::transformed(place.bounds(), to_world);
        const float clear = glm::distance(eye, glm::clamp(eye, box.low, box.high)) / 4;
        camera.near_clip = std::min(
            near_clip_of(camera), std::max(place.near_clip() * core::scale_of(to_world).x, clear));
    });
    return camera;
}

Sights World::draw(ViewBuilder& view) const {
    Sights sights;
    for_each_place([&](const Actor& actor, const Place& place, const glm::mat4& to_world,
                       const glm::mat4& to_place) {
        std::unique_ptr<const Sight> sight =
            place.look({.to_clip = view.world_to_clip() * to_world,
                        .eye = transform_point(to_place, view.viewpoint().eye),
                        .near_radius = view.near_radius() * core::scale_of(to_place).x,
                        .culling = view.options().culling,
                        .wait = view.options().wait_for_rooms});
        view.fix_key_light();
        view.begin(actor.origin, actor.depth, actor.inherited_tint());
        view.view().buildings.push_back({actor.origin});
        actor.instance->draw({actor.clock.local(now_), to_world, false, sight.get()}, view);
        sights.add(to_world, std::move(sight));
    });
    return sights;
}

} // namespace diorama::stage
