// Sampling an M2 model's tracks and posing its bones.
#pragma once

#include "animation/track.hpp"
#include "asset/instance.hpp"
#include "games/wow/format/m2.hpp"

namespace diorama::wow {

/// What one copy of a model plays.
struct Cue {
    std::optional<std::size_t> sequence; ///< None leaves the bones at rest.
    bool loop = true;
    Time origin{}; ///< When its first pass began.
};

/// A model at one time.
class Moment {
public:
    Moment(const m2::Model& model, const Cue& cue, Time clock);

    /// T is float, glm::vec3, or glm::vec4 for a rotation. `keyless` serves where there is no key.
    template <class T>
    T sample(const m2::Track<T>& track, T keyless) const;

    UvTransform uv_transform(std::size_t index) const;

    /// The sequence whose keys play. None at rest.
    std::optional<std::size_t> keys() const {
        return at_rest_ ? std::nullopt : std::optional{keys_};
    }
    Time timeline() const { return Time{std::llround(timeline_ms_ * 1000)}; }
    Time clock() const { return clock_; }

    /// A bone's own, with its rotation of unit length.
    animation::Placing placing(const m2::Bone& bone) const;
    /// One bone's matrix, from its own chain of parents.
    glm::mat4 matrix(std::size_t bone) const;

private:
    const m2::Model& model_;
    bool at_rest_;
    std::size_t keys_ = 0; ///< The sequence whose keys play.
    double timeline_ms_ = 0;
    Time clock_;
};

/// Parents come first. One that does not is ignored, which also breaks cycles.
bool has_parent(const m2::Model& model, std::size_t bone);

/// With no viewpoint, which is in the model's space, no billboard turns.
glm::mat4 bone_matrix(const m2::Bone& bone, const glm::mat4& parent, const animation::Placing& own,
                      const frame::Viewpoint* viewpoint);

/// The largest size of any of its keys.
float largest(const m2::Track<float>& track);

/// Whether any bone ever leaves its rest pose.
bool has_moving_bones(const m2::Model& model);

} // namespace diorama::wow
