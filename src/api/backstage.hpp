// What a Level needs of a Stage beyond its public calls.
#pragma once

#include "stage/loader.hpp"
#include "stage/scene.hpp"

namespace diorama {

class Backstage {
public:
    explicit Backstage(Stage& stage) : stage_{stage} {}

    stage::Loader& loader() const;
    stage::Scene& scene() const;

    /// An instance whose clock read zero at `born`. It plays nothing yet.
    Result<stage::Actor*> add(std::shared_ptr<const stage::Asset> asset,
                              const InstanceOptions& options, Time born) const;

    /// A step in parts: the stage's events and sounds are those of all since its beginning.
    void begin_step() const;
    void go_on(Time part) const;
    void play(SoundCue cue) const;

    /// Like `restart`, but the clock reads `time`.
    void restart_at(Time time) const;

private:
    Stage& stage_;
};

} // namespace diorama
