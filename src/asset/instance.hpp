// What every game's models look like to a scene: a shared Asset, and Instances that play it.
// Every time here is on the instance's own clock, which reads zero when it is made.
#pragma once

#include "asset/variant.hpp"
#include "core/diagnostics.hpp"
#include "core/math.hpp"
#include "core/random.hpp"
#include "diorama/diagnostic.hpp"
#include "diorama/frame.hpp"
#include "diorama/model.hpp"
#include "frame/view_builder.hpp"

#include <map>
#include <memory>

namespace diorama::asset {

class Asset;
class Loader;
class CellGraph;
class VisibleSet;
class Collider;

/// Where an instance is in the world, at any time near the present.
class Placement {
public:
    virtual ~Placement() = default;
    virtual glm::mat4 at(Time time) const = 0;
};

/// Something that an instance will do. All but the time is the instance's own code for it.
struct ScheduledEvent {
    Time time{};
    int kind = 0;
    std::size_t index = 0;
    std::uint64_t serial = 0;

    auto operator<=>(const ScheduledEvent&) const = default;
};

/// An independent model that plays its first sequence.
struct Spawn {
    std::shared_ptr<const Asset> asset;
    glm::mat4 transform{1};
    glm::vec3 velocity{0};
    float gravity = 0;
    std::optional<Time> life; ///< None plays it once, even when it is one that loops.
    core::Random random;
};

/// A short-lived effect that is a pure function of its age, such as a decal.
class TransientEffect {
public:
    virtual ~TransientEffect() = default;
    /// One with no life is shown for one frame.
    virtual Time life() const = 0;
    virtual void draw(Time age, frame::ViewBuilder& view) const = 0;
};

/// The scene, as an instance sees it at the moment of one of its events.
class EventContext : public Placement {
public:
    virtual Loader& loader() = 0;
    /// A hidden instance fires nothing.
    virtual bool shown() const = 0;
    /// What decals land on. Null in a camera scene, which has none.
    virtual const Collider* collider() const = 0;
    /// Whether the instance is shallow enough to have children.
    virtual bool may_nest() const = 0;

    /// These two fill in the time, and whose event it is.
    virtual void report(Event event) = 0;
    virtual void play(SoundCue cue) = 0;

    virtual void spawn(const Spawn& spawn) = 0;
    virtual void add_effect(std::unique_ptr<const TransientEffect> effect) = 0;
    /// Starts a model that loops its first sequence on a socket.
    virtual void carry(std::size_t socket, std::shared_ptr<const Asset> asset) = 0;
    virtual void drop(std::size_t socket) = 0;
};

struct Playback {
    std::optional<std::size_t> sequence; ///< None is the rest pose.
    bool loop = false;
    Time offset{};
    std::optional<Time> cross_fade; ///< None is the model's own.
    bool in_place = false;          ///< A model that walks off by itself is held where it is.
};

struct Socket {
    glm::mat4 transform{1}; ///< In the model's space.
    bool visible = true;
};

/// How to draw an instance in one view.
struct Drawing {
    Time time{};
    glm::mat4 transform{1};
    bool ended = false; ///< Only its last particles are left.
    const VisibleSet* visible_set =
        nullptr; ///< What the camera sees of it, when it is a CellGraph.
    /// False when its `bounds` are out of sight. It need not be posed then, but its effects and
    /// lights still count.
    bool in_sight = true;
    /// Null unless the frame has several views. It is empty for the first that draws the instance,
    /// which may leave its pose there for the others.
    std::vector<glm::mat4>* kept_pose = nullptr;
    /// The numbers that an entity gives its materials, of which the first four are its colour.
    /// There may be none.
    std::span<const float> parameters;
};

/// Holds only what changes. The const functions are pure, and safe to call side by side. The
/// defaults suit an instance with no events, emitters, sockets or cameras.
class Instance {
public:
    virtual ~Instance() = default;

    virtual void play(const Playback& playback, Time now) = 0;
    virtual std::optional<std::size_t> sequence() const = 0;
    virtual void set_team(int /*team*/, Loader& /*loader*/) {}

    /// Appends the events up to and including `until` that were not collected before.
    virtual void collect_events(Time /*until*/, std::vector<ScheduledEvent>& /*scheduled*/) {}
    /// Does one of them. The scene calls this in order of time across all its instances.
    virtual void dispatch(const ScheduledEvent& /*event*/, EventContext& /*context*/) {}

    /// What it carried is gone, and is to be asked for again.
    virtual void carry_anew(Time /*now*/) {}

    /// Runs the emitters up to `until`. Touches nothing that another instance reads.
    virtual void emit(Time /*until*/, const Placement& /*placement*/) {}
    virtual void clear_effects() {}
    virtual std::size_t particle_count(Time /*now*/) const { return 0; }

    /// A box in the model's space that is sure to hold its meshes, found without posing it. With
    /// none it is always drawn.
    virtual std::optional<core::Bounds> bounds(Time /*time*/) const { return std::nullopt; }

    /// Exactly what `draw` takes with `add_bones` and `add_sprites`. A crowd whose instances can
    /// all tell is drawn with less copying. Those that can must not ask for the builder's `view`.
    virtual std::optional<frame::DrawCounts> count_draw_data(const Drawing& /*drawing*/,
                                                             bool /*effects*/) const {
        return std::nullopt;
    }
    virtual void draw(const Drawing& drawing, frame::ViewBuilder& view) const = 0;

    /// These three answer in the model's space. With no viewpoint, billboards do not turn.
    virtual Socket socket(std::size_t /*index*/, Time /*time*/,
                          const frame::Viewpoint* /*viewpoint*/) const {
        return {};
    }
    virtual std::vector<NodePosition> pose(Time /*time*/) const { return {}; }
    virtual Camera camera(std::size_t /*index*/, Time /*time*/, float /*aspect*/) const {
        return {};
    }

    /// Null unless it has rooms that others can stand in.
    virtual const CellGraph* cell_graph() const { return nullptr; }
    /// What stops rays and walkers, in the model's space, when it is no CellGraph. The answer must
    /// never change.
    virtual const Collider* collider() const { return nullptr; }
    /// Hands over what it found wrong while it was drawn or asked.
    virtual std::vector<Diagnostic> take_warnings() { return {}; }
};

/// What is fixed when an instance is made.
struct Setup {
    core::Random random;
    std::map<const Variant*, std::optional<std::size_t>> choices;
    std::vector<std::shared_ptr<const Texture>> skins; ///< These two are as in Appearance.
    std::vector<std::uint16_t> geosets;
    /// Unless it is zero, the first skin takes the place of the textures with this replaceable id.
    std::uint32_t skin_id = 0;

    bool has_choice(const Variant& variant) const { return choices.contains(&variant); }
    /// An index into `Asset::choices`: the first, unless another was chosen. None is "none".
    std::optional<std::size_t> choice(const Variant& variant) const {
        return has_choice(variant) ? choices.at(&variant) : 0;
    }
};

/// The most memory that an asset takes, roughly, in bytes.
struct Footprint {
    /// Each of these counts a frame's copy, the driver's, and the room that their arrays keep free.
    static constexpr std::size_t of_item = 3 * sizeof(Item);
    static constexpr std::size_t of_node = 4 * sizeof(Mat4);
    static constexpr std::size_t of_sprite = 4 * sizeof(Sprite);
    static constexpr std::size_t of_ribbon_edge = 3 * (6 * sizeof(LooseVertex));

    std::size_t each_instance = 0; ///< With all its particles alive, and drawn once.
    std::size_t shared = 0;        ///< Of an asset that is made anew for each skin.
};

/// Built once from a file: validated, immutable, and shared by all its instances.
class Asset {
public:
    virtual ~Asset() = default;
    virtual const ModelInfo& info() const = 0;
    /// The names that a variant can take.
    virtual std::vector<std::string> choices(const Variant& /*variant*/) const { return {}; }
    /// How many of a Setup's skins it wears, and the geosets that it has, in order.
    virtual std::size_t skin_slots() const { return 0; }
    virtual std::span<const std::uint16_t> geoset_ids() const { return {}; }
    /// Tells of the skins that it lacks or has guessed.
    virtual void report_skins(const Setup& /*setup*/, core::Warnings& /*warnings*/) const {}
    /// What it plays when nothing is asked for. None is the rest pose.
    virtual std::optional<std::size_t> typical_sequence(const Setup& /*setup*/) const {
        return info().showcase.empty() ? std::nullopt : std::optional{info().showcase.front()};
    }
    /// Whether it takes its colour from `Drawing::parameters`, and so must not be tinted too.
    virtual bool reads_parameters() const { return false; }
    virtual Footprint footprint() const { return {}; }
    /// In units a second. It may have to play the sequence through to find out.
    virtual float move_speed(std::size_t sequence, const Setup& /*setup*/) const {
        return info().sequences[sequence].move_speed;
    }
    /// The asset must outlive the instance.
    virtual std::unique_ptr<Instance> instantiate(const Setup& setup) const = 0;
};

} // namespace diorama::asset
