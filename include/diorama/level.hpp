// Entities on a stage: a map, its defs and its scripts, which direct the models of every game.
#pragma once

#include "diorama/classes.hpp"
#include "diorama/stage.hpp"

namespace diorama {

namespace idtech {
struct LevelState;
}

struct LevelOptions {
    Classes classes;
    std::optional<int> difficulty; ///< From 0 to 2. None takes the map's own, or else 0.
    /// An unknown def, a name that is used twice or a script that does not compile stops the
    /// loading of a map.
    bool strict = false;
    /// Told of each class's `spawn` just before it runs.
    std::function<void(std::string_view class_name, const Entity&)> on_spawn;
    bool scripts = true; ///< Without them, neither the game's nor the map's are read.
};

/// An entity may call anything here but `load_map`, `restore` and `advance`.
///
/// Warnings, and the errors that stop a script's thread, come from the stage's `take_warnings`.
class Level {
public:
    /// Entities and scripts move on by this much at a time, on the stage's clock.
    static constexpr Time tick = std::chrono::milliseconds{16};

    /// The stage must outlive the level, and stay where it is.
    explicit Level(Stage& stage, LevelOptions options = {});
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level();

    Stage& stage() const;

    /// Replaces all in the level with a map's entities, and the script of the same name. After an
    /// error the level is empty.
    Result<> load_map(std::string_view path);
    /// Empty when none is loaded.
    const std::string& map() const;
    /// The one in force, from 0 to 2.
    int difficulty() const;

    /// Adds a file to the level's scripts, without starting anything in it.
    Result<> load_script(std::string_view path);
    /// Runs script statements now, up to their first wait.
    Result<> execute(std::string_view statements);
    /// Queues a script function for the next tick, with `self` as its argument if it takes one.
    /// False when there is no such function.
    /// `more` are its further arguments.
    bool start_function(std::string_view name, const Entity* self = nullptr,
                        std::span<const ScriptValue> more = {});
    /// Whether the scripts of the game and the map have all compiled, and are to run.
    bool has_all_scripts() const;
    /// Whether any script thread is left.
    bool scripts_running() const;

    /// `args` win over the def's keys. The answer is none for a def that starts a `spawnfunc`.
    Result<EntityId> spawn(std::string_view def, Args args = {});

    /// Null when it is gone, or is no T.
    Entity* find(EntityId id) const;
    Entity* find(std::string_view name) const;
    template <std::derived_from<Entity> T>
    T* find(const auto& id_or_name) const {
        return dynamic_cast<T*>(find(id_or_name));
    }
    /// In the order of their spawning.
    std::vector<Entity*> entities() const;
    /// The highest id so far. It changes whenever something spawns.
    EntityId last_spawned() const;
    /// Null in a map that has no start for one.
    Entity* player() const;
    /// The first actor, in the order of spawning, whose `actor_box` touches this box of the world
    /// and that is accepted. It looks only at the actors nearby.
    Entity* find_actor(const Box& box, const std::function<bool(const Entity&)>& accept) const;

    /// In map units a second squared.
    float gravity() const;
    void set_gravity(float gravity);
    /// Notes once, among the stage's warnings, that the map uses a feature that is not played.
    void note_ignored(std::string_view feature) const;

    /// Call it in place of `Stage::advance`. The stage's events and sounds then cover the whole
    /// step.
    void advance(Time step);
    Time time() const;
    /// What scripts printed in the last step, or between that one and the step before.
    std::span<const Print> prints() const;
    std::span<const IgnoredCall> ignored_calls() const;
    /// The sounds that are looping, for a listener who joins now.
    std::vector<SoundCue> loops() const;

    /// The camera that is switched on, or else the player's eye; none when there is neither. With
    /// a name or an index, that one of the map's cameras.
    std::optional<Camera> camera() const;
    Result<Camera> camera(std::string_view name) const;
    /// The names of those cameras, in the order of their spawning.
    std::vector<std::string> cameras() const;
    /// The camera that is switched on. Null is the player's eye.
    Entity* active_camera() const;
    void set_active_camera(const Entity* camera);
    /// How far a script has faded the picture: for FrameOptions.
    Color veil() const;
    void fade_to(Color veil, Time length);

    /// Entities, timers, random streams and script threads; no effects.
    std::vector<std::uint8_t> save() const;
    /// The file is either whole or as it was.
    Result<> save(const std::filesystem::path& file) const;
    /// Restarts the stage at the time of the save, with its map and scripts, which must not have
    /// changed. After an error all is as it was. `name` is for messages.
    Result<> restore(std::span<const std::uint8_t> bytes, std::string_view name);
    Result<> restore(const std::filesystem::path& file);

private:
    std::unique_ptr<idtech::LevelState> state_;
};

} // namespace diorama
