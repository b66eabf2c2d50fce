#include "scene/world.hpp"

#include "frame/view_builder.hpp"
#include "scene/ground.hpp"
#include "scene/scene.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <utility>

namespace diorama::scene {

using collision::Hit;
using collision::Ray;
using Key = collision::BoxTree::Key;
using core::transform_point;
using core::transform_vector;

namespace {

const asset::Collider* collider_of(const SceneNode& node) {
    const asset::CellGraph* place = node.instance->cell_graph();
    return place ? place : node.instance->collider();
}

template <class Part, class Visit>
void visit_if_shown(const SceneNode& node, const Part& part, Time now, const Visit& visit) {
    const asset::Socket where = node.locate(now);
    if (where.visible && std::isnormal(glm::determinant(where.transform))) {
        visit(node, part, where.transform, glm::inverse(where.transform));
    }
}

} // namespace

void VisibleSets::add(const glm::mat4& transform,
                      std::unique_ptr<const asset::VisibleSet> visible_set) {
    visible_sets_.push_back({transform, glm::inverse(transform), std::move(visible_set)});
}

bool VisibleSets::sees(const core::Bounds& box) const {
    return std::ranges::all_of(visible_sets_, [&](const Placed& one) {
        return one.visible_set->sees(collision::transformed(box, one.to_place));
    });
}

RoomLight VisibleSets::light_at(glm::vec3 point) const {
    for (const Placed& one : visible_sets_) {
        if (std::optional<RoomLight> light =
                one.visible_set->light_at(transform_point(one.to_place, point))) {
            light->towards = core::plain(core::unit_or(
                transform_vector(one.to_world, core::to_glm(light->towards)), {0, 0, 1}));
            return *light;
        }
    }
    return {};
}

void World::add(const SceneNode& node) {
    if (node.instance->cell_graph() != nullptr) {
        buildings_.push_back(&node);
    }
    if (collider_of(node) != nullptr) {
        solids_[node.id] = &node;
        update(node);
    }
}

void World::update(const SceneNode& node) {
    if (collider_of(node) != nullptr) {
        changed_.insert(static_cast<Key>(node.id));
        has_changed_ = true;
    }
}

const collision::BoxTree& World::index() const {
    if (has_changed_) {
        const std::scoped_lock lock{measuring_};
        for (const Key key : std::exchange(changed_, {})) {
            measure(*solids_.at(InstanceId{key}));
        }
        has_changed_ = false;
    }
    return index_;
}

void World::measure(const SceneNode& node) const {
    const auto key = static_cast<Key>(node.id);
    const std::optional<core::Bounds> extent =
        node.solid ? collider_of(node)->extent() : std::nullopt;
    unindexed_.erase(key);
    if (!node.solid) {
        index_.erase(key);
    } else if (!extent || node.parent != nullptr || node.role != SceneNode::Role::added) {
        index_.erase(key);
        unindexed_.insert(key);
    } else {
        // A glide mixes two matrices, so it stays within the box around both its ends.
        core::Bounds box = collision::transformed(*extent, node.transform);
        if (node.glide.length > Time{}) {
            const core::Bounds before = collision::transformed(*extent, node.glide.from);
            box.add(before.low);
            box.add(before.high);
        }
        index_.set(key, box);
    }
}

void World::remove(const SceneNode& node) {
    std::erase(buildings_, &node);
    if (solids_.erase(node.id) > 0) {
        index_.erase(static_cast<Key>(node.id));
        unindexed_.erase(static_cast<Key>(node.id));
        changed_.erase(static_cast<Key>(node.id));
    }
}

template <class Visit>
void World::for_each_building(const Visit& visit) const {
    for (const SceneNode* node : buildings_) {
        visit_if_shown(*node, *node->instance->cell_graph(), now_, visit);
    }
}

template <class Visit>
void World::for_each_solid(std::vector<Key> near, const Visit& visit) const {
    near.insert(near.end(), unindexed_.begin(), unindexed_.end());
    std::ranges::sort(near);
    for (const Key key : near) {
        const SceneNode& node = *solids_.at(InstanceId{key});
        visit_if_shown(node, *collider_of(node), now_, visit);
    }
}

void World::collect(const core::Bounds& box, std::vector<asset::Triangle>& triangles) const {
    const std::size_t before = triangles.size();
    collect_solid(box, triangles);
    if (terrain_ != nullptr && !terrain_->is_solid() && triangles.size() == before) {
        terrain_->collect(box, triangles);
    }
}

void World::collect_solid(const core::Bounds& box, std::vector<asset::Triangle>& triangles) const {
    if (terrain_ != nullptr && terrain_->is_solid()) {
        terrain_->collect(box, triangles);
    }
    // In the space of a solid that is turned, the box is larger.
    std::vector<Key> near;
    index().find(collision::grown(box, glm::length(box.size())), near);
    for_each_solid(std::move(near), [&](const SceneNode&, const asset::Collider& place,
                                        const glm::mat4& to_world, const glm::mat4& to_place) {
        const std::size_t first = triangles.size();
        place.collect(collision::transformed(box, to_place), triangles);
        for (asset::Triangle& triangle : std::span{triangles}.subspan(first)) {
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
    index().find(ray, near);
    for_each_solid(std::move(near), [&](const SceneNode& node, const asset::Collider& place,
                                        const glm::mat4&, const glm::mat4& to_place) {
        if (auto hit = place.cast({transform_point(to_place, ray.origin),
                                   transform_vector(to_place, ray.direction), ray.reach})) {
            hit->normal = hit->normal * glm::mat3{to_place};
            collision::keep_nearer(hit, ray, nearest);
            owner = node.origin;
        }
    });
    return nearest;
}

std::optional<float> World::water_height(glm::vec3 point) const {
    std::optional<float> height = terrain_ ? terrain_->water_height(point) : std::nullopt;
    for_each_building([&](const SceneNode& node, const asset::Collider& place,
                          const glm::mat4& to_world, const glm::mat4& to_place) {
        const glm::vec3 inside = transform_point(to_place, point);
        if (const auto own = node.solid ? place.water_height(inside) : std::nullopt) {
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
    for_each_building([&](const SceneNode&, const asset::CellGraph& place,
                          const glm::mat4& to_world, const glm::mat4&) {
        const core::Bounds box = collision::transformed(place.room_bounds(), to_world);
        const float clear = glm::distance(eye, glm::clamp(eye, box.low, box.high)) / 4;
        camera.near_clip =
            std::min(frame::near_clip_of(camera),
                     std::max(place.near_clip() * core::scale_of(to_world).x, clear));
    });
    return camera;
}

VisibleSets World::draw(frame::ViewBuilder& view) const {
    VisibleSets visible_sets;
    for_each_building([&](const SceneNode& node, const asset::CellGraph& place,
                          const glm::mat4& to_world, const glm::mat4& to_place) {
        std::unique_ptr<const asset::VisibleSet> visible_set =
            place.look({.to_clip = view.world_to_clip() * to_world,
                        .eye = transform_point(to_place, view.viewpoint().eye),
                        .near_radius = view.near_radius() * core::scale_of(to_place).x,
                        .culling = view.options().culling,
                        .wait = view.options().wait_for_rooms});
        view.fix_key_light();
        view.begin(node.origin, node.depth, node.inherited_tint());
        view.view().buildings.push_back({node.origin});
        node.instance->draw({node.clock.local(now_), to_world, false, visible_set.get()}, view);
        visible_sets.add(to_world, std::move(visible_set));
    });
    return visible_sets;
}

} // namespace diorama::scene
