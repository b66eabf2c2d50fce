// One set of instances on one clock, with all that they spawn: the world, or a camera scene.
#pragma once

#include "diorama/stage.hpp"
#include "scene/clock.hpp"
#include "scene/glide.hpp"
#include "scene/world.hpp"

#include <deque>
#include <map>
#include <mutex>
#include <set>

namespace diorama::scene {

/// What the scenes of a stage fired in one step.
struct StepEvents {
    std::vector<Event> events;
    std::vector<SoundCue> sounds;
};

/// Of each kind. A short loop with many keys could otherwise fill any memory in a long step.
constexpr std::size_t most_in_a_step = 250'000;
/// The warning for a step that has more.
Diagnostic step_overflow();

/// An instance, and its place in a scene.
struct SceneNode {
    enum class Role { added, spawned, carried };

    InstanceId id = InstanceId::none;
    Role role = Role::added;
    std::shared_ptr<const asset::Asset> asset;
    std::unique_ptr<asset::Instance> instance;
    asset::Setup setup;
    Clock clock{Time{}};

    World* world = nullptr; ///< It hears of each `move` and `set_solid`.
    glm::mat4 transform{1}; ///< From its socket, when it has a parent.
    Glide glide;            ///< On its way to `transform`.
    glm::vec3 velocity{0};
    float gravity = 0;
    glm::vec4 tint{1};
    std::vector<float> parameters; ///< As `Drawing::parameters`.
    bool casts_shadows = true;
    int team = 0;
    bool shown = true;
    bool solid = true; ///< When it has surfaces.

    SceneNode* parent = nullptr;
    std::size_t socket = 0;
    std::vector<SceneNode*> attached;

    InstanceId origin = InstanceId::none; ///< The added instance that it comes from, or itself.
    int depth = 0;
    Time ends = Time::max();    ///< On its own clock. Its particles live on after that.
    Time departs = Time::max(); ///< On the stage's clock: when the last of them is gone.

    void move(const glm::mat4& to, Time stage_time, Time glide_time);
    void set_solid(bool is_solid);

    /// Where it is in the world at a stage time, and whether it shows there.
    asset::Socket locate(Time stage_time, const frame::Viewpoint* viewpoint = nullptr) const;
    /// Its tint, faded as far as the instances that it hangs on.
    glm::vec4 inherited_tint() const;
    /// Brings one that was born earlier up to a stage time, without its events and effects.
    void catch_up(Time stage_time);
    /// These two also change the models that it carries.
    void set_team(int new_team, asset::Loader& loader);
    void set_speed(Time stage_time, double speed);
};

/// The poses that one view of a frame leaves for the next, by node.
using KeptPoses = std::vector<std::vector<glm::mat4>>;

class Scene {
public:
    /// A camera scene has no `terrain`.
    Scene(asset::Loader& loader, SceneId id, Time now, const GroundSurface* terrain);
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    Time now() const { return now_; }
    const World& world() const { return world_; }

    /// `id` is the stage's to give, so that it is never used twice. Its clock reads zero at `born`,
    /// or else now.
    SceneNode& add(InstanceId id, std::shared_ptr<const asset::Asset> asset,
                   const asset::Playback& playback, int team, asset::Setup setup = {},
                   std::optional<Time> born = {});
    /// Null unless the host added it.
    SceneNode* find(InstanceId id);
    const SceneNode* find(InstanceId id) const;
    void remove(SceneNode& node);

    /// False when the child would come to hang on itself.
    bool attach(SceneNode& child, SceneNode& parent, std::size_t socket);
    void detach(SceneNode& child);

    /// Removes what came from one added instance, or from all.
    void clear_effects(std::optional<InstanceId> origin);

    /// Removes every model that was borrowed from the loader. Carried ones start again by
    /// themselves.
    void release_children();

    void advance(Time step, StepEvents& step_events);

    /// For a frame with several views, give each the same `poses`, empty for the first.
    void draw(frame::ViewBuilder& view, KeptPoses* poses = nullptr) const;
    void count(Census& census) const;
    /// Passes on what its buildings found wrong as they streamed.
    void report_warnings();

    /// The instances that are lights which cast shadows, each with the box that it lights in its
    /// own space.
    std::map<InstanceId, core::Bounds> shadow_lights;
    std::optional<glm::mat4> portal_sky; ///< From where the sky is seen.

private:
    class Dispatch;

    struct Pending {
        Time time;
        InstanceId node;
        asset::ScheduledEvent scheduled_event;

        auto operator<=>(const Pending&) const = default;
    };

    struct LiveEffect {
        std::unique_ptr<const asset::TransientEffect> effect;
        Clock clock;
        InstanceId origin;
        int depth;

        bool over(Time now) const { return clock.local(now) >= effect->life(); }
    };

    SceneNode& create(InstanceId id, std::shared_ptr<const asset::Asset> asset,
                      const asset::Setup& setup, Clock clock);
    void end(SceneNode& node, Time local_time);
    void remove_finished(Time now);
    void collect_events(SceneNode& node);

    void dispatch_until(Time until, StepEvents& step_events);

    asset::Loader& loader_;
    SceneId id_;
    Time now_;
    World world_;
    Time slice_start_{};
    std::uint64_t added_count_ = 0;
    std::uint64_t child_count_ = 0;

    std::map<InstanceId, SceneNode> nodes_;
    std::deque<SceneNode*> in_order_; ///< The same, in the same order, for threads to share out.
    std::set<InstanceId> spawned_;    ///< Oldest first.
    std::size_t carried_count_ = 0;
    std::set<std::pair<Time, InstanceId>> departures_;
    std::deque<LiveEffect> effects_; ///< Oldest first.

    // Kept between steps for their memory.
    std::vector<Pending> pending_;
    std::mutex pending_mutex_;
};

/// A node's place in the world, by its own clock.
class NodePlacement final : public asset::Placement {
public:
    explicit NodePlacement(const SceneNode& node) : node_{node} {}
    glm::mat4 at(Time time) const override;

private:
    const SceneNode& node_;
};

} // namespace diorama::scene
