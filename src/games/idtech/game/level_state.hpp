// What is behind the public Level.
#pragma once

#include "diorama/level.hpp"
#include "games/idtech/game/actor_index.hpp"
#include "games/idtech/game/budget.hpp"
#include "games/idtech/game/entity_state.hpp"
#include "games/idtech/game/map_cache.hpp"
#include "games/idtech/game/spawner.hpp"
#include "games/idtech/game/timers.hpp"
#include "scene/stage_access.hpp"

namespace diorama::idtech::script {
class Host;
class Machine;
} // namespace diorama::idtech::script

namespace diorama::idtech {

/// What outlasts the loading of a map or a save.
struct LevelSetup {
    LevelSetup(Level& its_level, Stage& its_stage, LevelOptions given);

    Level& level;
    Stage& stage;
    LevelOptions options;
    ClassTable classes;
};

struct Fade {
    Color from{0, 0, 0, 0};
    Color to{0, 0, 0, 0};
    Time began{};
    Time length{};
    bool used = false;

    Color at(Time time) const;
};

struct LevelState {
    /// With no map, and no scripts.
    explicit LevelState(std::shared_ptr<const LevelSetup> shared);
    LevelState(const LevelState&) = delete;
    LevelState& operator=(const LevelState&) = delete;
    ~LevelState();

    Time now() const { return access.scene().now(); }
    core::Warnings& warnings() const { return access.loader().warnings(); }
    /// Key zero is the scripts', and the others are the entities'.
    core::Random random(std::uint64_t key) const;
    Entity* find(EntityId id) const;
    Entity* find(std::string_view name) const;
    /// Of an entity that is known to be alive.
    EntityState& state_of(EntityId id) const { return EntityState::of(*entities.at(id)); }

    /// Takes up a map and its rules of difficulty, without spawning anything.
    Result<> open_map(std::string_view path, std::optional<int> level_of_difficulty);
    Result<> compile(std::string_view path);
    /// A map can do without them for the most part, so an error only warns.
    void compile_game_scripts();
    void note_failure(const Diagnostic& error);
    void tick();
    /// Stops every sound, and hands over the cues that do so.
    std::vector<SoundCue> silence();

    std::shared_ptr<const LevelSetup> setup;
    StageAccess access;
    std::shared_ptr<MapCache> cache;
    Budget budget;
    MapFile* map = nullptr;
    std::optional<Difficulty> difficulty;
    std::vector<InstanceId> scenery;

    std::unique_ptr<script::Host> script_host;
    std::unique_ptr<script::Machine> machine;
    std::vector<std::string> scripts; ///< Besides the game's own.
    bool has_all_scripts = true;

    std::map<EntityId, std::unique_ptr<Entity>> entities;
    std::vector<std::unique_ptr<Entity>> departed; ///< Their callers may still be running.
    std::map<std::string, EntityId, std::less<>> names;
    Spawner spawner{*this};
    std::uint64_t last_id = 0;
    std::set<EntityId> thinkers;
    std::set<EntityId> on_sockets; ///< They move whenever their master's model does.
    ActorIndex actors;             ///< Those that can touch a trigger.
    std::set<EntityId> audible;    ///< Their sounds may have to follow them, or fade.
    Timers timers;

    EntityId player = EntityId::none;
    EntityId camera = EntityId::none;
    Fade fade;
    float gravity = 1066;

    int trigger_depth = 0;
    std::size_t triggers_in_a_row = 0;

    /// These three wait for the end of a step.
    std::vector<Print> printing;
    std::vector<SoundCue> sounding;
    std::vector<IgnoredCall> ignoring;
    std::vector<Print> printed;
    std::vector<IgnoredCall> ignored;
    std::optional<RayHit> traced; ///< These two are of the last `sys.trace`.
    std::array<Vec3, 2> trace_ends{};
};

/// Makes `script_host` and `machine`.
void start_scripts(LevelState& state);

std::vector<std::uint8_t> save(const LevelState& state);
/// Replaces `state` when the save is sound.
Result<> restore(std::unique_ptr<LevelState>& state, core::ByteView bytes, std::string_view file);

} // namespace diorama::idtech
