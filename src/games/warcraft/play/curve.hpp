// A track made ready for sampling: its keys sorted, and those of each sequence found in advance.
#pragma once

#include "animation/track.hpp"
#include "games/warcraft/format/records.hpp"
#include "games/warcraft/play/playhead.hpp"

namespace diorama::warcraft {

struct LoadContext;

Interval interval_of(const mdx::Sequence& sequence);

/// The duration of a global sequence. None for no id, and with a warning for a wrong one.
std::optional<Time> global_duration(std::int32_t id, const LoadContext& context);

/// Along the shorter arc. Neither the ends nor the result are normalised, as in the game's keys.
glm::vec4 slerp(glm::vec4 from, glm::vec4 to, float share);

/// Those of a curve's keys that play in one sequence.
template <class T>
struct Keys {
    mdx::Interpolation interpolation = mdx::Interpolation::step;
    Time length{}; ///< Of the sequence, or of the global one.
    std::span<const Time> times;
    std::span<const T> values;
    std::span<const T> in_tangents;
    std::span<const T> out_tangents;
};

/// T is float, std::int32_t, glm::vec3, or glm::vec4 for a rotation.
template <class T>
class Curve {
public:
    /// Always `value`.
    explicit Curve(T value = {}) : still_{value} {}

    /// `still` serves with no track and in the rest pose; `keyless` in a sequence that holds none
    /// of the track's keys.
    Curve(const mdx::MaybeTrack<T>& track, T still, T keyless, const LoadContext& context);
    Curve(const mdx::Animated<T>& animated, T keyless, const LoadContext& context)
        : Curve{animated.track, animated.value, keyless, context} {}

    /// Holds each key until the next, whatever the file says.
    void make_stepped() { interpolation_ = mdx::Interpolation::step; }

    T at(const Moment& moment) const {
        return windows_.empty() || moment.sequence < 0 ? still_ : sample(moment);
    }

    bool animated() const { return !windows_.empty(); }
    std::optional<Time> global() const { return global_; }
    std::span<const Time> times() const { return times_; }
    std::span<const T> values() const { return values_; }

    Keys<T> keys_in(int sequence) const;

private:
    /// The keys that exist in one sequence.
    struct Window {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        Time length{};
    };

    Window window_of(Interval interval) const;
    Window global_window() const;
    T sample(const Moment& moment) const;
    T between(std::size_t from, std::size_t to, float share) const;

    T still_{};
    T keyless_{};
    mdx::Interpolation interpolation_ = mdx::Interpolation::step;
    std::optional<Time> global_;
    std::vector<Window> windows_; ///< One per sequence, or one alone on a global sequence.
    std::vector<Time> times_;
    std::vector<T> values_;
    std::vector<T> in_tangents_;
    std::vector<T> out_tangents_;
};

/// A visibility track: stepped, and on wherever it has no keys.
Curve<float> visibility_curve(const mdx::MaybeTrack<float>& track, const LoadContext& context);

using animation::Placing;

struct TransformCurves {
    TransformCurves(const mdx::TransformTracks& tracks, const LoadContext& context);

    Placing at(const Moment& moment) const {
        return {translation.at(moment), rotation.at(moment), scale.at(moment)};
    }

    Curve<glm::vec3> translation;
    Curve<glm::vec4> rotation;
    Curve<glm::vec3> scale;
};

} // namespace diorama::warcraft
