// What is behind the public Level.
#pragma once

#include "api/backstage.hpp"
#include "diorama/level.hpp"
#include "entity/timers.hpp"
#include "level/actor_index.hpp"
#include "level/body.hpp"
#include "level/budget.hpp"
#include "level/library.hpp"

namespace diorama::idtech::script {
class Host;
class Machine;
} // namespace diorama::idtech::script

namespace diorama::level {

/// What outlasts the loading of a map or a save.
struct Setup {
    Setup(Level& its_level, Stage& its_stage, LevelOptions given);

    Level& level;
    Stage& stage;
    LevelOptions options;
    entity::ClassTable classes;
};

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

struct Fade {
    Color from{0, 0, 0, 0};
    Color to{0, 0, 0, 0};
    Time began{};
    Time length{};
    bool used = false;

    Color at(Time time) const;
};

/// The entities that got a placeholder for one reason.
struct Lack {
    std::vector<std::string> names;
    std::string file;
    std::optional<int> line;
};

struct State {
    /// With no map, and only the game's own scripts.
    explicit State(std::shared_ptr<const Setup> shared);
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State();

    Time now() const { return backstage.scene().now(); }
    core::Warnings& warnings() const { return backstage.loader().warnings(); }
    /// Key zero is the scripts', and the others are the entities'.
    core::Random random(std::uint64_t key) const;
    Entity* find(EntityId id) const;
    Entity* find(std::string_view name) const;

    /// Takes up a map and its rules of difficulty, without spawning anything.
    Result<> open_map(std::string_view path, std::optional<int> level_of_difficulty);
    Result<> compile(std::string_view path);
    void tick();
    /// Stops every sound, and hands over the cues that do so.
    std::vector<SoundCue> silence();

    // spawning.cpp
    Result<> spawn_map();
    /// Draws the entities that the games' map compiler makes a part of the world.
    void add_scenery();
    /// Up to the end of its chain of spawns. Null for a `spawnfunc`.
    Result<Entity*> spawn(idtech::Blueprint blueprint, std::size_t primitives = no_index);
    Result<EntityId> spawn_now(std::string_view def, Args args);
    Entity& construct(const entity::Chain& chain, EntityId id);
    /// Gives it a slot and a name.
    void enrol(Entity& entity);
    void start_spawned(EntityId first);
    void report_lacks();

    std::shared_ptr<const Setup> setup;
    Backstage backstage;
    std::shared_ptr<Library> library;
    Budget budget;
    MapFile* map = nullptr;
    std::optional<idtech::Difficulty> difficulty;
    std::vector<InstanceId> scenery;

    std::unique_ptr<idtech::script::Host> host;
    std::unique_ptr<idtech::script::Machine> machine;
    std::vector<std::string> scripts; ///< Besides the game's own.

    std::map<EntityId, std::unique_ptr<Entity>> entities;
    std::vector<std::unique_ptr<Entity>> departed; ///< Their callers may still be running.
    std::map<std::string, EntityId, std::less<>> names;
    Slots slots;
    std::uint64_t last_id = 0;
    std::set<EntityId> thinkers;
    std::set<EntityId> on_sockets; ///< They move whenever their master's model does.
    ActorIndex actors;             ///< Those that can touch a trigger.
    entity::Timers timers;

    EntityId player = EntityId::none;
    EntityId camera = EntityId::none;
    Fade fade;
    float gravity = 1066;

    int spawn_depth = 0;
    int trigger_depth = 0;
    std::size_t triggers_in_a_row = 0;
    std::size_t clashes = 0;
    std::map<std::string, Lack> lacking_defs;
    std::map<std::string, Lack> lacking_classes;
    std::map<std::string, Lack> lacking_objects;

    /// These two wait for the end of a step.
    std::vector<Print> printing;
    std::vector<SoundCue> sounding;
    std::vector<Print> printed;
};

/// Makes `host` and `machine`.
void start_scripts(State& state);

std::vector<std::uint8_t> save(const State& state);
/// Replaces `state` when the save is sound.
Result<> restore(std::unique_ptr<State>& state, core::ByteView bytes, std::string_view file);

} // namespace diorama::level
