#include "games/idtech/game/actor_index.hpp"

#include <utility>

namespace diorama::idtech {

using Key = collision::BoxTree::Key;

void ActorIndex::add(Entity& actor) {
    entries_.emplace(actor.id(), Entry{&actor});
    note_change(actor.id());
}

void ActorIndex::remove(EntityId id) {
    entries_.erase(id);
    tree_.erase(static_cast<Key>(id));
}

void ActorIndex::note_change(EntityId id) {
    const auto found = entries_.find(id);
    if (found != entries_.end() && !std::exchange(found->second.changed, true)) {
        changed_.push_back(id);
    }
}

void ActorIndex::note_all_changed() {
    changed_.clear();
    for (auto& [id, entry] : entries_) {
        entry.changed = true;
        changed_.push_back(id);
    }
}

Entity* ActorIndex::first(const core::Bounds& box,
                          const std::function<bool(const Entity&)>& accept) {
    for (const EntityId id : changed_) {
        if (const auto found = entries_.find(id); found != entries_.end()) {
            found->second.changed = false;
            tree_.set(static_cast<Key>(id), core::to_glm(found->second.actor->actor_box()));
        }
    }
    changed_.clear();
    const auto actor_of = [this](Key key) { return entries_.at(EntityId{key}).actor; };
    const std::optional<Key> key =
        tree_.lowest(box, [&](Key near) { return accept(*actor_of(near)); });
    return key ? actor_of(*key) : nullptr;
}

} // namespace diorama::idtech
