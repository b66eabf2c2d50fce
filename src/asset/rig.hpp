// Posing the nodes of an ordinary model, such as an md5 or a glTF one.
#pragma once

#include "animation/hierarchy.hpp"
#include "model/model.hpp"

#include <mutex>

namespace diorama::asset {

class Rig {
public:
    struct Moment {
        std::optional<std::size_t> clip; ///< None leaves the nodes at rest.
        Time into{};                     ///< It is not negative.
        std::int64_t passes = 0;         ///< Each whole one has added the clip's travel.
        bool in_place = false; ///< A clip that travels leaves the first node at the origin.
    };

    /// The model's nodes and clips must outlive it.
    explicit Rig(const model::Model& model);

    /// Whether it is posed with SIMD. A clip is not when it is very long, or would take many times
    /// the room of its keys.
    bool packs(std::size_t clip) const { return sampling_of({clip}).has_value(); }

    /// From each node to the model, when `fade` of the way from `before` to `now` is done.
    std::vector<glm::mat4> pose(const Moment& now, const Moment& before, float fade) const;

private:
    /// Each is made when it is first played.
    struct LazyClip {
        std::once_flag once;
        std::optional<animation::PackedClip> clip;
    };

    /// None for a clip that cannot be packed.
    std::optional<animation::Sampling> sampling_of(const Moment& moment) const;
    std::vector<model::Pose> plain_poses(const Moment& moment) const;
    /// Where the clip's travel takes the first node, which its keys alone put at `place`. In a
    /// cross-fade, both count only by a `share`.
    glm::vec3 carried(const Moment& moment, glm::vec3 place, float share = 1) const;

    const model::Model& model_;
    animation::Hierarchy hierarchy_;
    mutable std::vector<LazyClip> clips_; ///< The last is the rest pose.
};

} // namespace diorama::asset
