// The root of every class of entity, which defs call idEntity.
#pragma once

#include "diorama/args.hpp"
#include "diorama/fields.hpp"
#include "diorama/model.hpp"
#include "diorama/result.hpp"
#include "diorama/script.hpp"

namespace diorama {

class Level;

namespace idtech {
struct EntityState;
}

/// The shapes of light that an entity can give.
enum class LightKind {
    point,     ///< From the origin, within the box from -1 to 1.
    ambient,   ///< Within the same box, from every side.
    projected, ///< From the origin through the square from -1 to 1 in Y and Z at X = 1.
    parallel, ///< Along -X, everywhere. With a `LightLook::center`, from that side, within the box.
};

/// What a map's light has besides its shape.
struct LightLook {
    std::string material; ///< Empty is the games' usual one.
    Vec3 center;          ///< From which a point light shines, in the space of its shape.
    /// Of a projected light: where its falloff image begins and ends, in that space.
    Vec3 start;
    Vec3 end{1, 0, 0};
    bool shadows = true;
};

/// To remember another entity, keep its id and ask the level for it: a pointer is valid only during
/// the call that got it. Positions are in map units, and angles are pitch, yaw and roll in degrees.
class Entity {
public:
    /// Where the sound of the key `s_shader` plays, above the channels that scripts name.
    static constexpr int speaker_channel = 100;

    /// It belongs to no level yet, so a derived constructor may call nothing here.
    Entity();
    Entity(const Entity&) = delete;
    Entity& operator=(const Entity&) = delete;
    virtual ~Entity();

    /// These three are not virtual. The level runs each class's own, from this one down, so never
    /// call a parent's. A restored entity is not spawned again.
    void spawn();
    void save(FieldWriter& out) const;
    void restore(const FieldReader& in);

    /// Once, when it has spawned and is linked to its targets and master. On loading a map, all of
    /// the map exists by then.
    virtual void start() {}
    /// On each tick, while it is thinking.
    virtual void think() {}
    /// From `trigger`. The activator may be null, here and in a timer.
    virtual void on_trigger(Entity* /*activator*/) {}
    virtual void on_timer(std::string_view /*timer*/, Entity* /*activator*/) {}
    /// A script's `sys.waitFor` waits until this is false.
    virtual bool busy() const { return false; }

    Level& level() const;
    EntityId id() const;
    const std::string& name() const;
    /// That of its class: "idEntity" for a placeholder.
    const std::string& class_name() const;
    /// Whether its class has this name, or derives from one that has.
    bool is_a(std::string_view class_name) const;
    /// Whether it stands in for a def or a class that is unknown.
    bool is_placeholder() const;
    Args& args();
    const Args& args() const;
    /// Sets one of its args, unless the level has no memory left. `origin` says who set it.
    void set_key(std::string key, std::string value, std::string origin);
    /// False when the name is taken or reserved.
    bool rename(const std::string& name);

    /// From now on the level finds nothing by its id. All that is bound to it is removed too.
    void remove();
    /// It does not think until it is told to.
    void set_thinking(bool thinking);
    bool thinking() const;
    /// Calls `on_timer` on the first tick at or after the delay, in place of an earlier timer of
    /// this name.
    void set_timer(const std::string& timer, Time delay, const Entity* activator = nullptr);
    void cancel_timer(const std::string& timer);
    /// From 0 up to 1, from a stream of its own that saves keep.
    float random();
    /// Adds a warning that names this entity to those of the stage.
    void warn(std::string code, std::string_view message) const;

    /// These four are measured from its master, when it is bound.
    Vec3 origin() const;
    Vec3 angles() const;
    void set_origin(Vec3 origin);
    void set_angles(Vec3 angles);
    /// The same, for steady motion: pictures show it on its way there during the next tick.
    void glide(Vec3 origin, std::optional<Vec3> angles = {});
    Mat4 world_transform() const;
    Vec3 world_origin() const;
    void set_world_origin(Vec3 origin);
    /// Where a picture shows it now, which during a glide is between two ticks.
    Mat4 shown_transform() const;

    /// In its own space: around its brushes, or else from its keys `mins` and `maxs`, or `size`.
    std::optional<Box> box() const;
    /// In the world and never turned: its `box`, or else that of a standing person.
    Box actor_box() const;
    /// From now on `Level::find_actor` finds it, so it can set off triggers. Saves do not keep
    /// this.
    void make_actor();

    /// It stays where it is, and then follows the master, or one of the sockets of its model.
    Result<> bind(Entity& master, std::string_view socket = {}, bool turns_with_it = true);
    void unbind();
    Entity* master() const;
    /// Those that are bound to it, in the order of their spawning.
    std::vector<Entity*> bound() const;

    /// Those that are alive, in the order of their keys.
    std::vector<Entity*> targets() const;
    void add_target(const Entity& target);
    /// Calls `on_trigger` now: its own, or that of each target.
    void trigger(Entity* activator);
    void trigger_targets(Entity* activator);
    /// Runs what scripts have asked for on its SIG_TOUCH.
    void signal_touch();
    /// The same for the four signals of a door.
    void signal_door(bool open, bool has_arrived);
    /// The full name of a method of its script object, for `Level::start_function`; empty when it
    /// has none such.
    std::string script_method(std::string_view name) const;

    /// A model declaration, a file, or the name of a map entity with brushes. Empty is none.
    void set_model(std::string_view model);
    /// A skin declaration, which only an ordinary mesh wears. Empty is none.
    void set_skin(std::string_view skin);
    /// None without a model.
    InstanceId instance() const;
    /// Plays an `anim` of its model's declaration, or a sequence by name. The answer is how long a
    /// pass takes; none when there is no such sequence.
    std::optional<Time> play(std::string_view sequence, bool loop, double speed = 1);
    /// The name of the one that plays; empty when none does.
    std::string sequence() const;
    bool has_sequence(std::string_view sequence) const;
    /// These two are zero for a sequence that it lacks. The speed, in map units a second, is that
    /// at which its feet do not slide.
    Time sequence_length(std::string_view sequence) const;
    float sequence_speed(std::string_view sequence) const;
    /// Whether it loops any sequence, or this one at this speed.
    bool is_looping() const;
    bool is_looping(std::string_view sequence, double speed) const;
    /// For a class that moves its entity: its sequences then stay on the spot. The model restarts.
    void play_in_place();
    /// It tints the model.
    Color color() const;
    void set_color(Color color);
    /// The numbers that materials and particles read. From 0 to 3 they are its colour, and there
    /// are 12.
    float shader_parm(int index) const;
    void set_shader_parm(int index, float value);
    void set_shadows(bool casts);
    bool hidden() const;
    /// A hidden entity is not solid either.
    void set_hidden(bool hidden);
    bool solid() const;
    void set_solid(bool solid);

    /// Makes it give light of its `color`, which then no longer tints its model. `shape` takes the
    /// light's space to the entity's. Saves do not keep the light, so set it again in `restore`.
    void set_light(LightKind kind, const Mat4& shape, const LightLook& look = {});
    /// From 0 for off to 1, which is where it begins.
    void set_light_level(float level);

    /// A sound declaration or file. A channel above zero holds one sound at a time. False when it
    /// is missing.
    bool play_sound(std::string_view sound, int channel = 0);
    /// Zero stops the sounds on every channel above zero.
    void stop_sound(int channel = 0);
    bool is_sound_looping(int channel) const;
    /// How much longer the sound plays that it last began on this channel; for a loop, one pass.
    Time sound_left(int channel) const;
    /// Takes what plays on the channel to this far above its own volume. Zero is every channel.
    void fade_sound(int channel, float decibels, Time length);

private:
    friend struct idtech::EntityState;
    std::unique_ptr<idtech::EntityState> state_;
};

} // namespace diorama
