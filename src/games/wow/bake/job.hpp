// What all steps of one bake share, and the loop that spreads them over threads.
#pragma once

#include "games/wow/bake/tracer.hpp"

namespace diorama::wow::bake {

/// What a quality comes to.
struct Effort {
    float texels;    ///< On a large building, when no size is asked for.
    int shadow_rays; ///< For a texel in a lamp's half shadow. Twice as many go to a glowing face.
    int gather_rays; ///< For every texel. Where the light is noisy, several times as many.
};

Effort effort_for(BakeQuality quality);

/// Thrown by `Job::for_each` and caught by `bake`, since a stop may come in any step.
struct Stopped : std::exception {};

class Job {
public:
    Job(const Scene& building, const BakeLighting& choices, float size,
        const core::Workers& threads, const BakeObserver& observer);

    /// Calls `work` with each index below `count`, in any order. By the end, the bake's progress
    /// has reached `done`.
    void for_each(std::size_t count, float done,
                  const std::function<void(std::size_t, Rays&)>& work);

    const Scene& scene;
    const BakeLighting& settings;
    const Effort effort;
    const float texel_size;
    const core::Workers& workers;
    const Tracer tracer;

private:
    const BakeObserver& observer_;
    float done_ = 0;
};

} // namespace diorama::wow::bake
