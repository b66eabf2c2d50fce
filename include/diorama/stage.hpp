// The stage: instances of models, a clock, and the ground they stand on.
#pragma once

#include "diorama/collision.hpp"
#include "diorama/files.hpp"
#include "diorama/frame.hpp"
#include "diorama/ground.hpp"
#include "diorama/model.hpp"

#include <limits>

namespace diorama {

struct StageOptions {
    std::uint64_t seed = 0;
    int threads = 0;          ///< Zero is all cores. The results do not depend on it.
    float particle_rate = 1;  ///< Scales steady emission; the editor's high setting looks like 2.
    bool stand_ins = false;   ///< Shows an event that cannot be resolved with a generated effect.
    bool decal_sounds = true; ///< Plays the sound that a decal's row names.
};

struct InstanceOptions {
    Mat4 transform; ///< In the world, or from its socket once it is attached.
    int team = 0;   ///< Whose colour it wears, from 0 to 27.
    PlayOptions play;
    /// A building shows its first set of doodads, and this one too: a name or an index. With "none"
    /// it is unfurnished.
    std::string doodad_set;
    std::string actor; ///< Of an Ecstatica file: a name or an index. Empty takes the first.
    Appearance appearance;
};

/// A model seen through its own camera, apart from the world: a menu or a portrait.
struct SceneOptions {
    std::string model;
    std::uint64_t generation = 0; ///< A new value starts the scene afresh.
    std::uint64_t owner = 0;      ///< The group that `release_scenes` frees together.
    std::string sequence;         ///< As in PlayOptions. A change plays the new one.
    std::string camera;           ///< A name or an index; empty takes the first.
    int team = 0;
    Viewport viewport;
    std::optional<Color> background; ///< None draws over what is behind.
};

/// What is alive now, over the world and all camera scenes.
struct Census {
    std::size_t instances = 0; ///< Those the host added.
    std::size_t children = 0;  ///< Spawned by events and emitters.
    std::size_t carried = 0;   ///< Named by attachment points.
    std::size_t particles = 0; ///< Ribbon edges included.
    std::size_t decals = 0;
    std::size_t scenes = 0;
};

/// What happens by a given time does not depend on how the time is cut into steps.
///
/// A call with a stale handle changes nothing and answers with false, null or an error. One thread
/// may change a stage at a time; const calls may run side by side.
class Stage {
public:
    /// It keeps a copy of `files`: what is mounted later is not seen.
    explicit Stage(const Files& files, const StageOptions& options = {});
    Stage(Stage&& other) noexcept;
    Stage& operator=(Stage&& other) noexcept;
    ~Stage();

    /// Loads a model, or shares it when it is loaded already, and starts an instance of it.
    Result<InstanceId> add(std::string_view path, const InstanceOptions& options = {});

    /// Removes an instance, its particles and all that hangs on it. What it spawned plays on,
    /// unless `clear_effects` was called first.
    bool remove(InstanceId instance);

    /// Removes every instance, effect and camera scene, and sets the clock and the random sequence
    /// back to their start. Files stay loaded, so this is the way to seek back.
    void restart();

    /// Starts a sequence now, in place of the one that plays.
    Result<> play(InstanceId instance, const PlayOptions& options);
    /// With a `glide`, it moves there at an even speed over that time, so that its particles and
    /// ribbons leave an unbroken trail.
    bool move(InstanceId instance, const Mat4& transform, Time glide = {});
    /// Scales the speed of its animation, its effects and the models that it spawns from now on.
    /// Zero pauses it.
    bool set_speed(InstanceId instance, double speed);
    /// Multiplies its colours. An alpha below one fades it, and moves it to the blended pass.
    bool tint(InstanceId instance, Color color);
    /// As in InstanceOptions.
    bool set_team(InstanceId instance, int team);
    /// A hidden instance plays on, but is not drawn and fires no events.
    bool show(InstanceId instance, bool shown);
    /// Removes the particles, ribbons, spawned models and decals that came from it.
    bool clear_effects(InstanceId instance);

    /// Hangs `child` on a socket such as "hand left". A socket takes any number of instances.
    Result<> attach(InstanceId child, InstanceId parent, std::string_view socket);
    /// Leaves it in the world where it is now.
    bool detach(InstanceId child);

    /// A new stage has a plane at height 0 that is neither drawn nor solid, and no water.
    Result<> set_ground(const Ground& ground);
    /// An endless surface that decals land on, or none.
    void set_water(std::optional<float> height);

    /// Opens a camera scene, or updates the one with this id. It keeps its clock unless the model
    /// or the generation differs. Scenes are drawn in the order of their ids.
    Result<> submit_scene(SceneId id, const SceneOptions& options);
    bool release_scene(SceneId id);
    void release_scenes(std::uint64_t owner);

    /// Puts a map's archive or folder above all other layers, in place of the last map; an empty
    /// path leaves none. Tables and models are read again, effects and camera scenes are dropped,
    /// and warnings start anew. Instances stay as they were loaded.
    Result<> change_map(const std::filesystem::path& map);

    /// Moves the clock on. A step of zero still fires the keys that lie at this very moment.
    void advance(Time step);
    Time time() const;

    /// What the last step fired, in order of time.
    std::span<const Event> events() const;
    std::span<const SoundCue> sounds() const;

    /// The warnings and notes since the last call.
    std::vector<Diagnostic> take_warnings();

    /// Replaces the contents of `frame`. It changes nothing on the stage.
    void build_frame(const FrameOptions& options, Frame& frame) const;

    /// It stays valid as long as the instance is on the stage.
    const ModelInfo* model(InstanceId instance) const;
    /// The index of the sequence that it plays; none in the rest pose.
    std::optional<std::size_t> sequence(InstanceId instance) const;
    /// Where its nodes are in the world. Billboards turn per view, and are not turned here.
    std::vector<NodePosition> pose(InstanceId instance) const;
    /// From the socket to the world.
    Result<Mat4> socket(InstanceId instance, std::string_view name) const;
    /// One of the model's own cameras by name or index, for a picture of this width over height.
    Result<Camera> camera(InstanceId instance, std::string_view name, float aspect) const;
    /// The box around the meshes that it shows now, measured and not taken from the file.
    std::optional<Box> bounds(InstanceId instance) const;
    Census census() const;

    /// The first solid surface from `origin` along `direction`, from either side. These four ask
    /// the ground and every shown building with its doodads, and wait for the rooms that they need.
    std::optional<RayHit> cast_ray(Vec3 origin, Vec3 direction,
                                   float reach = std::numeric_limits<float>::infinity()) const;
    bool line_of_sight(Vec3 from, Vec3 to) const;
    /// Of the first solid surface straight below.
    std::optional<float> floor_height(Vec3 point) const;
    /// Moves a capsule as far as it can go. It slides along walls; on a floor it walks up and down
    /// steps and slopes, unless the motion is upwards. Add gravity to the motion yourself.
    Walked move_capsule(const Capsule& capsule, Vec3 feet, Vec3 motion) const;

private:
    friend class StageAccess;
    struct State;
    explicit Stage(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

} // namespace diorama
