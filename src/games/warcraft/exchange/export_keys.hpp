// A Warcraft model's tracks in one sequence, as channels of a neutral clip.
#pragma once

#include "games/warcraft/play/curve.hpp"
#include "model/model.hpp"

namespace diorama::warcraft {

/// What all the channels of an export share.
struct KeyBudget {
    static constexpr std::size_t most = 10'000'000;

    std::size_t spent = 0;
    bool is_editable = false; ///< As in ConvertOptions.
    bool has_sampled = false; ///< Some curve took more keys than it has.
};

/// Makes one channel. It keeps the keys of the curves that it is told of, and adds more wherever a
/// straight line between two strays too far.
class ChannelMaker {
public:
    using Value = std::function<glm::vec4(const Moment&)>;

    ChannelMaker(int sequence, Interval interval, KeyBudget& budget)
        : sequence_{sequence}, interval_{interval}, budget_{budget} {}

    /// For each curve that the value depends on.
    template <class T>
    ChannelMaker& follow(const Curve<T>& curve) {
        const Keys<T> keys = curve.keys_in(sequence_);
        note(keys.times, curve.global(), keys.interpolation);
        return *this;
    }

    ChannelMaker& follow(const TransformCurves& curves) {
        return follow(curves.translation).follow(curves.rotation).follow(curves.scale);
    }

    /// It has one key when the value never changes.
    model::Channel make(model::Channel::Target target, const Value& value);

    /// A translation or scale with its tangents, when a cubic spline can hold it exactly.
    std::optional<model::Channel> spline(model::Channel::Target target,
                                         const Curve<glm::vec3>& curve, glm::vec3 offset) const;

private:
    void note(std::span<const Time> keys, std::optional<Time> period,
              mdx::Interpolation interpolation);

    int sequence_;
    Interval interval_;
    KeyBudget& budget_;
    std::vector<std::int64_t> times_ms_; ///< From the start of the sequence.
    std::vector<std::int64_t> jumps_ms_;
    bool all_step_ = true;
};

} // namespace diorama::warcraft
