// What fills a stage and runs it: a lone model, or a whole map. Previews and the viewer play any
// file through its Director.
#pragma once

#include "diorama/request.hpp"

namespace diorama::asset {

struct Variant;

/// What to play, of a file that has sequences.
struct PlaybackSetup {
    std::optional<std::size_t> sequence; ///< None is the rest pose.
    std::size_t copies = 1;
    float spacing = 0; ///< Between the copies.
};

/// How a file keeps time when it has no sequences, and runs by itself without a known end.
struct Pacing {
    Time first_step{};        ///< When things have begun to move: the start of a clip.
    Time settled{};           ///< A good moment for a picture.
    std::optional<Time> clip; ///< How long a clip lasts. With none, as long as it is busy.
};

/// One of the things that a map places. Its text holds until the stage next changes.
struct EntitySummary {
    std::string_view name;
    std::string_view type;
    InstanceId instance = InstanceId::none;
};

struct EntityDetails {
    struct Setting {
        std::string value;
        std::string origin;
    };
    struct Key {
        std::string name;
        std::vector<Setting> settings; ///< The one that holds, and then those that it hides.
    };
    InstanceId instance = InstanceId::none;
    std::string wanted_class;
    std::string actual_class;
    bool is_placeholder = false;
    bool hidden = false;
    Vec3 origin;
    Vec3 angles;
    std::optional<std::string> master;
    std::string sequence;
    std::vector<Key> keys;
};

/// The defaults suit a file with no cameras, entities or scripts.
class Director {
public:
    virtual ~Director() = default;

    /// Empties the stage, and fills it as it is at the opening.
    virtual void populate(const PlaybackSetup& setup) = 0;
    /// In place of the stage's own.
    virtual void advance(Time step) = 0;

    /// Its sequences and its axes.
    virtual const ModelInfo& model() const = 0;
    virtual std::vector<std::string> choices(const Variant& /*variant*/) const { return {}; }
    /// The first copy of a lone model.
    virtual InstanceId lead() const { return InstanceId::none; }
    /// None for a file whose time is that of its sequences.
    virtual std::optional<Pacing> pacing() const { return std::nullopt; }
    /// Where the clock begins: zero, or the time of the save that was restored.
    virtual Time opening() const { return {}; }
    /// Whether something that it has started has yet to end.
    virtual bool busy() const { return false; }

    virtual std::vector<std::string> cameras() const { return {}; }
    /// By name or index, for a picture of this width over height.
    virtual Result<Camera> camera(std::string_view name, float aspect) const = 0;
    /// Whether the file chooses for itself what to look through, and what that is now.
    virtual bool directs_view() const { return false; }
    virtual std::optional<Camera> view() const { return std::nullopt; }
    /// What a clip sees in place of `view`, when this share of it has passed.
    virtual std::optional<Camera> flight(float /*share*/) const { return std::nullopt; }
    /// Gives a frame the file's own light and fog, for the camera that it has.
    virtual void set_atmosphere(FrameOptions& /*options*/) const {}
    /// The largest near clip at which a free camera does not look through its walls.
    virtual std::optional<float> near_clip() const { return std::nullopt; }
    /// How far it has faded the picture.
    virtual Color veil() const { return FrameOptions{}.veil; }
    /// The sounds that are looping, for a listener who joins now.
    virtual std::vector<SoundCue> loops() const { return {}; }

    virtual std::vector<EntitySummary> entities() const { return {}; }
    virtual std::optional<EntityDetails> entity(std::string_view /*name*/) const { return {}; }
    virtual std::optional<int> difficulty() const { return std::nullopt; }
    /// What its scripts printed in the last step.
    virtual std::span<const Print> prints() const { return {}; }
    virtual std::span<const IgnoredCall> ignored_calls() const { return {}; }
    /// By default these two fail.
    virtual Result<> execute(std::string_view statements);
    virtual Result<> save(const std::filesystem::path& file) const;
};

/// The error for asking a file that is no map to save or restore.
Diagnostic cannot_save(std::string_view file);

} // namespace diorama::asset
