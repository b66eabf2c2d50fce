// What the three kinds of emitter share.
#pragma once

#include "effects/flow.hpp"
#include "games/warcraft/play/animator.hpp"
#include "games/warcraft/play/materials.hpp"

namespace diorama::warcraft {

/// No particle, edge or emitted model lives longer.
constexpr float longest_life_s = 600;
constexpr float most_models_a_second = 240;

inline Time life_of(float seconds) {
    return core::from_seconds(core::clamp_finite(seconds, 0.0F, longest_life_s));
}

/// The highest rate at which no more than `most` things with this life are alive at once.
inline float highest_rate(std::size_t most, Time life) {
    return static_cast<float>(std::min<std::size_t>(most, 1'000'000)) /
           std::max(core::to_seconds(life), 0.25F);
}

/// How many are alive at once at the highest rate of a curve.
inline std::size_t most_alive_at(const Curve<float>& rate, float scale, Time life,
                                 std::size_t most) {
    float highest = rate.at({});
    for (const float value : rate.values()) {
        highest = std::max(highest, value);
    }
    return static_cast<std::size_t>(
        std::ceil(core::clamp_finite(highest * scale, 0.0F, highest_rate(most, life)) *
                  core::to_seconds(life)));
}

/// One run of an instance's emitters, over the times [from, until] that have not run before.
struct Emitting {
    const Animator& animator;
    const asset::Placement& placement;
    Time from;
    Time sequence_from; ///< Earlier than `from` when a new sequence began at the last run's end.
    Time until;

    /// A node's frame at a birth. Across the end of a loop there is no path to follow.
    glm::mat4 frame(std::size_t node, const effects::Birth& birth, effects::Path& path) const {
        const auto sample = [&](Time time) { return animator.frame(node, time, placement); };
        return animator.playhead().wraps(birth.step_start, birth.step_end) ? sample(birth.time)
                                                                           : path.at(birth, sample);
    }
};

/// One instance being drawn in one view.
struct Showing {
    const asset::Drawing& drawing;
    const Animator& animator;
    const Skeleton& skeleton;
    const Posing& posing;
    std::span<const glm::mat4> matrices; ///< Empty when the model was not posed.
    const Materials& materials;
    const Team& team;
    Moment moment;
    frame::ViewBuilder& view;

    /// In the world.
    glm::mat4 frame(std::size_t node) const {
        return drawing.transform *
               (matrices.empty() ? skeleton.frame(node, posing) : skeleton.frame(node, matrices));
    }

    /// Why an emitter with nothing alive has nothing to draw.
    std::string_view why_idle(const Curve<float>& visibility) const {
        if (drawing.ended || animator.playhead().finished(drawing.time)) {
            return "the sequence has ended";
        }
        return animator.emits(visibility, drawing.time)
                   ? "it has emitted nothing that is still alive"
                   : "its visibility is off";
    }
};

inline Pass pass_of(mdx::FilterMode filter) {
    return is_solid(filter) ? Pass::solid : Pass::blended;
}

} // namespace diorama::warcraft
