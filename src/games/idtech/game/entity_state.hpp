// What every entity has, behind the public class.
#pragma once

#include "games/idtech/game/blueprint.hpp"
#include "games/idtech/game/class_table.hpp"
#include "games/idtech/game/entity_sounds.hpp"
#include "games/idtech/game/entity_transform.hpp"
#include "games/idtech/game/entity_visual.hpp"

namespace diorama::idtech {

struct LevelState;

struct EntityState {
    EntityState() = default;
    EntityState(const EntityState&) = delete;
    EntityState& operator=(const EntityState&) = delete;
    ~EntityState() = default;

    static EntityState& of(const Entity& entity) { return *entity.state_; }
    bool is_a(std::string_view class_name) const;

    LevelState* level = nullptr;
    const Chain* chain = nullptr;
    EntityId id = EntityId::none;
    std::size_t slot = 0;
    std::string name;
    Args args;
    std::size_t weight = 0; ///< As the level's budget counts it, in bytes.
    bool placeholder = false;
    bool started = false;
    bool leaving = false; ///< Its script object is being destroyed, or is already.
    bool removed = false;
    core::Random random;
    std::vector<EntityId> targets;
    std::vector<Blueprint> to_attach; ///< Until it has spawned.
    std::vector<EntityId> attachments;
    std::string attachment_name; ///< Among its master's.

    EntityTransform transform{*this};
    EntityVisual visual{*this};
    EntitySounds sounds{*this};
};

/// Spawns and binds what the entity's `def_attach` and `def_head` keys ask for.
void spawn_attachments(Entity& parent);
/// Follows its `target`, `bind` and `add_link` keys.
void resolve_links(Entity& entity);

} // namespace diorama::idtech
