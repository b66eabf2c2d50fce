// What a Director needs of a Stage beyond its public calls.
#pragma once

#include "asset/loader.hpp"
#include "scene/scene.hpp"

namespace diorama {

class StageAccess {
public:
    explicit StageAccess(Stage& stage) : stage_{stage} {}

    /// A stage that shares what a loader has read already.
    static Stage stage_on(std::shared_ptr<asset::Loader> loader);

    asset::Loader& loader() const;
    scene::Scene& scene() const;

    /// An instance whose clock read zero at `born`.
    scene::SceneNode& add(std::shared_ptr<const asset::Asset> asset,
                          const asset::Playback& playback, int team, const asset::Setup& setup,
                          Time born) const;

    /// A step in parts: the stage's events and sounds are those of all since its beginning.
    void begin_step() const;
    void advance_substep(Time part) const;
    void play(SoundCue cue) const;

    /// Like `restart`, but the clock reads `time`.
    void restart_at(Time time) const;

private:
    Stage& stage_;
};

} // namespace diorama
