#include "games/warcraft/play/curve.hpp"

#include "core/math.hpp"
#include "games/warcraft/play/load_context.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace diorama::warcraft {
namespace {

template <class T>
T finite_or(T value, T fallback, const LoadContext& context) {
    if constexpr (!std::is_integral_v<T>) {
        // Only a finite number leaves zero when it is taken from itself.
        if (const T same = value; value - same != T{0}) {
            context.warn("not-a-number", "an animated value is infinite or not a number; "
                                         "its default is used");
            return fallback;
        }
    }
    return value;
}

} // namespace

Interval interval_of(const mdx::Sequence& sequence) {
    return {from_ms(sequence.start_ms), from_ms(std::max(sequence.start_ms, sequence.end_ms))};
}

std::optional<Time> global_duration(std::int32_t id, const LoadContext& context) {
    if (indexes(id, context.records.global_sequences_ms)) {
        return from_ms(context.records.global_sequences_ms[id]);
    }
    if (id != mdx::no_id) {
        context.warn("bad-global-sequence",
                     fmt::format("a track names global sequence {}, which does not exist; it "
                                 "follows the model's sequences instead",
                                 id));
    }
    return std::nullopt;
}

glm::vec4 slerp(glm::vec4 from, glm::vec4 to, float share) {
    float cosine = glm::dot(from, to);
    if (cosine < 0) {
        cosine = -cosine;
        to = -to;
    }
    if (1 - cosine <= animation::straight_cosine_gap) {
        return glm::mix(from, to, share);
    }
    const float angle = std::acos(cosine);
    return (from * std::sin((1 - share) * angle) + to * std::sin(share * angle)) / std::sin(angle);
}

template <class T>
Curve<T>::Curve(const mdx::MaybeTrack<T>& track, T still, T keyless, const LoadContext& context)
    : still_{finite_or(still, keyless, context)}, keyless_{keyless} {
    if (!track) {
        return;
    }
    const std::size_t count = std::min(track->times_ms.size(), track->values.size());
    const bool has_tangents =
        track->interpolation > mdx::Interpolation::linear &&
        std::min(track->in_tangents.size(), track->out_tangents.size()) >= count;
    interpolation_ = has_tangents ? track->interpolation
                                  : std::min(track->interpolation, mdx::Interpolation::linear);

    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    if (!std::ranges::is_sorted(track->times_ms)) {
        context.warn("unsorted-keys",
                     "a track's keys are out of order; they play in order of time");
        std::ranges::stable_sort(order, {}, [&](std::size_t i) { return track->times_ms[i]; });
    }
    times_.reserve(count);
    values_.reserve(count);
    for (const std::size_t i : order) {
        times_.push_back(from_ms(track->times_ms[i]));
        values_.push_back(finite_or(track->values[i], keyless, context));
        if (has_tangents) {
            in_tangents_.push_back(finite_or(track->in_tangents[i], keyless, context));
            out_tangents_.push_back(finite_or(track->out_tangents[i], keyless, context));
        }
    }

    global_ = global_duration(track->global_sequence, context);
    if (global_) {
        windows_.push_back(global_window());
        return;
    }
    for (const mdx::Sequence& sequence : context.records.sequences) {
        windows_.push_back(window_of(interval_of(sequence)));
    }
}

template <class T>
typename Curve<T>::Window Curve<T>::window_of(Interval interval) const {
    const auto first = std::ranges::lower_bound(times_, interval.start);
    const auto end = std::ranges::upper_bound(times_, interval.end);
    return {static_cast<std::uint32_t>(first - times_.begin()),
            static_cast<std::uint32_t>(end - first), interval.length()};
}

template <class T>
typename Curve<T>::Window Curve<T>::global_window() const {
    const Window window = window_of({Time{}, *global_});
    if (times_.empty() || (window.count > 0 && *global_ > Time{})) {
        return window;
    }
    // With no length, or with every key outside it, the key that rules at time zero is held.
    const std::uint32_t up_to_zero = window_of({Time::min() / 2, Time{}}).count;
    return {std::max(up_to_zero, 1U) - 1, 1};
}

template <class T>
Keys<T> Curve<T>::keys_in(int sequence) const {
    const Window window = windows_.empty() ? Window{} : windows_[global_ ? 0 : sequence];
    const auto part = [&](const auto& all) {
        return all.empty() ? std::span{all} : std::span{all}.subspan(window.first, window.count);
    };
    return {interpolation_, window.length,      part(times_),
            part(values_),  part(in_tangents_), part(out_tangents_)};
}

template <class T>
T Curve<T>::sample(const Moment& moment) const {
    const Window& window = windows_[global_ ? 0 : moment.sequence];
    if (window.count <= 1) {
        return window.count == 0 ? keyless_ : values_[window.first];
    }
    const Time time = global_ ? moment.clock % *global_ : moment.timeline;
    const auto ratio = [](Time part, Time whole) {
        return static_cast<float>(part.count()) / static_cast<float>(whole.count());
    };
    const std::size_t first = window.first;
    const std::size_t last = first + window.count - 1;
    if (time >= times_[first] && time < times_[last]) {
        const Time* next = std::upper_bound(&times_[first], &times_[last], time);
        const auto to = static_cast<std::size_t>(next - times_.data());
        return between(to - 1, to, ratio(time - next[-1], next[0] - next[-1]));
    }
    // Outside its keys a track runs from the last to the first. Before the first key the share is
    // negative, so the value overshoots and then jumps; the game does the same.
    const Time gap = window.length - (times_[last] - times_[first]);
    const Time since = time - (time < times_[first] ? times_[first] : times_[last]);
    return gap == Time{} ? values_[last] : between(last, first, ratio(since, gap));
}

template <class T>
T Curve<T>::between(std::size_t from, std::size_t to, float share) const {
    const T start = values_[from];
    const T end = values_[to];
    const float u = share;
    const float v = 1 - u;
    if (interpolation_ == mdx::Interpolation::step) {
        return start;
    }
    if constexpr (std::is_integral_v<T>) {
        return start;
    } else if constexpr (std::is_same_v<T, glm::vec4>) {
        const T arc = slerp(start, end, u);
        return interpolation_ == mdx::Interpolation::linear
                   ? arc
                   : slerp(arc, slerp(out_tangents_[from], in_tangents_[to], u), 2 * u * v);
    } else if (interpolation_ == mdx::Interpolation::linear) {
        return start + (end - start) * u;
    } else if (interpolation_ == mdx::Interpolation::hermite) {
        return start * (v * v * (1 + 2 * u)) + out_tangents_[from] * (u * v * v) -
               in_tangents_[to] * (u * u * v) + end * (u * u * (1 + 2 * v));
    } else {
        return start * (v * v * v) + out_tangents_[from] * (3 * u * v * v) +
               in_tangents_[to] * (3 * u * u * v) + end * (u * u * u);
    }
}

template class Curve<float>;
template class Curve<std::int32_t>;
template class Curve<glm::vec3>;
template class Curve<glm::vec4>;

Curve<float> visibility_curve(const mdx::MaybeTrack<float>& track, const LoadContext& context) {
    Curve<float> curve{track, 1, 1, context};
    curve.make_stepped();
    return curve;
}

TransformCurves::TransformCurves(const mdx::TransformTracks& tracks, const LoadContext& context)
    : translation{tracks.translation, Placing{}.translation, Placing{}.translation, context},
      rotation{tracks.rotation, Placing{}.rotation, Placing{}.rotation, context},
      scale{tracks.scale, Placing{}.scale, Placing{}.scale, context} {}

} // namespace diorama::warcraft
