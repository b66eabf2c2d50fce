// How far a model's meshes can be from its origin, so that it can be culled before it is posed.
// The extents in a file cannot serve: real models often leave them zero or stale.
#pragma once

#include "games/warcraft/play/geosets.hpp"

namespace diorama::warcraft {

class MeshReach {
public:
    /// The skeleton and the intervals must outlive it.
    MeshReach(const Skeleton& skeleton, const Geosets& geosets,
              std::span<const Interval> intervals);

    /// No vertex is further than this at any time of a sequence, from whichever side it is seen.
    /// The rest pose is -1. Each is worked out when it is first asked for, from any thread.
    float in(int sequence) const;

private:
    struct Lazy {
        std::once_flag once;
        float reach = 0;
    };

    float measure(int sequence) const;

    const Skeleton& skeleton_;
    std::span<const Interval> intervals_;
    /// By node: how far its vertices are from its pivot, or -1 when it moves none.
    std::vector<float> spreads_;
    float unskinned_ = 0;
    mutable std::vector<Lazy> reaches_;
};

} // namespace diorama::warcraft
