// All that a scene's instances stand on and in: its ground, buildings and brushes, as one.
#pragma once

#include "asset/cell_graph.hpp"
#include "asset/instance.hpp"
#include "collision/box_tree.hpp"

#include <atomic>
#include <map>
#include <mutex>
#include <set>

namespace diorama::scene {

struct SceneNode;
class GroundSurface;

/// What one camera sees of every building, asked in the world's space.
class VisibleSets {
public:
    void add(const glm::mat4& transform, std::unique_ptr<const asset::VisibleSet> visible_set);
    bool empty() const { return visible_sets_.empty(); }

    bool sees(const core::Bounds& box) const;
    RoomLight light_at(glm::vec3 point) const;

private:
    struct Placed {
        glm::mat4 to_world;
        glm::mat4 to_place;
        std::unique_ptr<const asset::VisibleSet> visible_set;
    };
    std::vector<Placed> visible_sets_;
};

class World final : public asset::Collider {
public:
    /// It follows the clock `now`. `terrain` may be null.
    World(const GroundSurface* terrain, const Time& now) : terrain_{terrain}, now_{now} {}

    /// These three pass over a node that has no collider.
    void add(const SceneNode& node);
    /// For one whose transform, parent or solidity has changed.
    void update(const SceneNode& node);
    void remove(const SceneNode& node);
    const std::vector<const SceneNode*>& buildings() const { return buildings_; }

    void collect(const core::Bounds& box, std::vector<asset::Triangle>& triangles) const override;
    void collect_solid(const core::Bounds& box, std::vector<asset::Triangle>& triangles) const;
    std::optional<collision::Hit> cast(const collision::Ray& ray) const override;
    /// Also says whose surface it was; none for the ground's.
    std::optional<collision::Hit> cast(collision::Ray ray, InstanceId& owner) const;
    std::optional<float> water_height(glm::vec3 point) const override;

    /// Unless the camera has a near clip of its own, one that is small enough for rooms nearby.
    Camera fit_near_clip(Camera camera) const;

    /// Draws the buildings.
    VisibleSets draw(frame::ViewBuilder& view) const;

private:
    /// Calls `visit(node, place, to_world, to_place)` for each that is shown.
    template <class Visit>
    void for_each_building(const Visit& visit) const;

    /// The same, with its Collider and in order of id, for each solid that is `near` or unindexed.
    template <class Visit>
    void for_each_solid(std::vector<collision::BoxTree::Key> near, const Visit& visit) const;

    /// With all changes taken in.
    const collision::BoxTree& index() const;
    void measure(const SceneNode& node) const;

    const GroundSurface* terrain_;
    const Time& now_;
    std::vector<const SceneNode*> buildings_;
    std::map<InstanceId, const SceneNode*> solids_; ///< The buildings too.

    // Nodes are measured by the next query, since that makes a building read its doodads.
    mutable std::mutex measuring_;
    mutable std::atomic<bool> has_changed_ = false;
    mutable std::set<collision::BoxTree::Key> changed_;
    mutable collision::BoxTree index_;
    /// Those with no extent, or that move by themselves: in flight, or on another's socket.
    mutable std::set<collision::BoxTree::Key> unindexed_;
};

} // namespace diorama::scene
