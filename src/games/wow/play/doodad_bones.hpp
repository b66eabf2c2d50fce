// Posing all of an M2 model's bones.
#pragma once

#include "animation/hierarchy.hpp"
#include "games/wow/play/doodad_motion.hpp"

#include <mutex>

namespace diorama::wow {

class Bones {
public:
    /// The model must outlive it.
    explicit Bones(const m2::Model& model);

    /// Appends a matrix per bone. With no viewpoint, which is in the model's space, no billboard
    /// turns.
    void pose(const Moment& moment, const frame::Viewpoint* viewpoint,
              std::vector<Mat4>& matrices) const;
    /// One bone's, with no billboard turned. Past the last bone it is the identity.
    glm::mat4 matrix(std::size_t bone, const Moment& moment) const;

private:
    /// Each sequence's is made when it is first played.
    struct LazyClip {
        std::once_flag once;
        std::optional<animation::PackedClip> clip;
    };

    /// Null at rest, and for a sequence that cannot be packed.
    const animation::PackedClip* clip_for(const Moment& moment) const;

    const m2::Model& model_;
    animation::Hierarchy hierarchy_;
    mutable std::vector<LazyClip> clips_;
};

} // namespace diorama::wow
