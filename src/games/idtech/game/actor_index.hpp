// Where a level's actors are, so that a trigger looks only at those near it.
#pragma once

#include "collision/box_tree.hpp"
#include "diorama/entity.hpp"

namespace diorama::idtech {

class ActorIndex {
public:
    /// It must be removed before it is destroyed.
    void add(Entity& actor);
    void remove(EntityId id);

    /// Its place or its keys may have changed. What is no actor is passed over.
    void note_change(EntityId id);
    void note_all_changed();

    /// The first, in order of spawning, that is near the box and is accepted.
    Entity* first(const core::Bounds& box, const std::function<bool(const Entity&)>& accept);

private:
    struct Entry {
        Entity* actor;
        bool changed = false;
    };

    std::unordered_map<EntityId, Entry> entries_;
    std::vector<EntityId> changed_; ///< They are measured again when a trigger next asks.
    collision::BoxTree tree_;
};

} // namespace diorama::idtech
