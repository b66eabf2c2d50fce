// The event machine: some things, the actions that play on them, and one fixed tick.
#pragma once

#include "games/ecstatica/play/catalogue.hpp"
#include "games/ecstatica/play/thing.hpp"

#include <deque>

namespace diorama::ecstatica {

class Simulation;

/// Something that the game itself would act on.
struct GameEvent {
    std::string family; ///< "INTERACT", "CODE" or "SND".
    std::string id;
    std::string node;
    Vector position{0};
    bool resolved = true;
    const Sample* sample = nullptr;
};

/// A position in one action.
class ActionPlayer {
public:
    static constexpr int whole = 1 << 16;

    ActionPlayer(const Action& action, Thing& thing) : action_{&action}, thing_{&thing} {}

    const Action& action() const { return *action_; }
    int position() const { return position_; }

    /// Runs the keys up to there, and blends towards the next.
    void seek(int position, Simulation& simulation);
    /// Runs the keys that are left, and goes back to the start.
    void finish(Simulation& simulation);

private:
    const Action* action_;
    Thing* thing_;
    int position_ = 0;
    std::size_t next_key_ = 0;
};

/// A thing, and what plays on it.
struct Performer {
    struct Extra {
        ActionPlayer player;
        int ticks;
        int plays; ///< Zero is without end.
    };

    Thing thing;
    std::optional<ActionPlayer> main;
    bool loops = false;
    std::deque<Extra> extras;
};

class Simulation {
public:
    explicit Simulation(const Catalogue& catalogue) : catalogue_{catalogue} {}
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    std::deque<Performer>& performers() { return performers_; }
    const std::deque<Performer>& performers() const { return performers_; }

    /// Builds an actor from its events, at the origin. Null when the library lacks it, or when the
    /// stage is full.
    Performer* add(int actor);

    /// `loops` overrides the action's own flag. Null stops, and leaves the pose.
    void start(Performer& performer, const Action* action,
               std::optional<bool> loops = std::nullopt);
    /// Brings on the scene's actors, and starts its scripts together.
    void start(const SceneRecord& scene, int id, bool loops);

    void tick();
    void solve();

    /// While it is set, only the classes that restore pose and place run.
    bool blocked = false;
    std::vector<GameEvent> game_events; ///< For the caller to empty.

    /// `share` is how far to blend; `one` runs the event in full.
    void run(const Event& event, Thing& thing, int share, bool in_script);

private:
    struct Running;

    Performer* find_or_add(int actor);
    void advance(Performer& performer);
    void advance_action(Performer& performer);
    void advance_extras(Performer& performer);
    void report_code(int code, std::string node, Vector position);

    /// The thing that has a part: this one, its holder, or one that it holds.
    Thing* owner_of(int part, Thing& thing, bool held_only);
    void run_on_thing(const Running& running);
    void move_thing(const Running& running);
    void run_on_part(const Running& running, Part& part);
    void interact(const Running& running, Part& part);
    void hold(Thing& holder, const Part& hand, int actor);
    void spawn_action(const Running& running);

    const Catalogue& catalogue_;
    std::deque<Performer> performers_; ///< They point at one another, and so never move.
    const SceneRecord* scene_ = nullptr;
    int scene_id_ = -1;
    bool scene_loops_ = false;
    int scene_tick_ = 0;
};

} // namespace diorama::ecstatica
