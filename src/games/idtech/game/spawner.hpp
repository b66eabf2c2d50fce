// Turns blueprints into living entities, and keeps count of what could not be spawned.
#pragma once

#include "games/idtech/game/entity_state.hpp"

namespace diorama::idtech {

/// Hands out the lowest number that is free.
class Slots {
public:
    std::size_t take(std::optional<std::size_t> wanted);
    void free(std::size_t slot);

private:
    std::set<std::size_t> taken_;
    std::set<std::size_t> freed_; ///< Below `next_`.
    std::size_t next_ = 1;
};

/// The entities that got a placeholder for one reason.
struct MissingDef {
    std::vector<std::string> names;
    std::string file;
    std::optional<int> line;
};

class Spawner {
public:
    explicit Spawner(LevelState& level) : level_{level} {}

    Result<> spawn_map();
    /// Draws the entities that the games' map compiler makes a part of the world.
    void add_scenery();
    /// Runs each class's `spawn`, and does not start it. Null for a `spawnfunc`.
    Result<Entity*> spawn(Blueprint blueprint, std::size_t primitives = no_index);
    /// Spawns and starts it, as Level::spawn.
    Result<EntityId> spawn_now(std::string_view def, Args args);

    /// Makes the object of a class, and runs nothing of it.
    Entity& construct(const Chain& chain, EntityId id);
    /// Gives it a slot and a name.
    void register_entity(Entity& entity);

    Slots slots;

private:
    void start_spawned(EntityId first);
    void report_missing();

    LevelState& level_;
    int depth_ = 0;
    std::size_t clashes_ = 0;
    std::map<std::string, MissingDef> lacking_defs_;
    std::map<std::string, MissingDef> lacking_classes_;
    std::map<std::string, MissingDef> lacking_objects_;
};

} // namespace diorama::idtech
