#include "games/warcraft/play/packing.hpp"

namespace diorama::warcraft {
namespace {

using animation::Part;
using animation::Segment;
using animation::Shape;

Segment between(const Keys<glm::vec4>& keys, std::size_t from, std::size_t to) {
    return keys.interpolation > mdx::Interpolation::linear
               ? animation::spline(keys.values[from], keys.out_tangents[from], keys.in_tangents[to],
                                   keys.values[to])
               : animation::arc(keys.values[from], keys.values[to]);
}

Segment between(const Keys<glm::vec3>& keys, std::size_t from, std::size_t to) {
    const glm::vec4 start{keys.values[from], 0};
    const glm::vec4 end{keys.values[to], 0};
    if (keys.interpolation <= mdx::Interpolation::linear) {
        return animation::line(start, end);
    }
    const glm::vec4 leaving{keys.out_tangents[from], 0};
    const glm::vec4 arriving{keys.in_tangents[to], 0};
    return keys.interpolation == mdx::Interpolation::bezier
               ? animation::hermite(start, 3.0F * (leaving - start), 3.0F * (end - arriving), end)
               : animation::hermite(start, leaving, arriving, end);
}

/// By the rules of `Curve::at`.
template <class T>
std::vector<Segment> segments_of(const Keys<T>& keys, Time origin) {
    std::vector<Segment> segments;
    const auto add = [&](std::size_t from, std::size_t to, Time start, Time end, Time length) {
        segments.push_back(timed(between(keys, from, to), start - origin, end - origin,
                                 keys.interpolation == mdx::Interpolation::step ? Time{} : length));
    };
    const std::span<const Time> times = keys.times;
    const std::size_t last = times.size() - 1;
    const Time gap = keys.length - (times[last] - times[0]);
    add(last, 0, times[0], times[0], gap);
    for (std::size_t i = 0; i < last; ++i) {
        add(i, i + 1, times[i], times[i + 1], times[i + 1] - times[i]);
    }
    add(last, 0, times[last], Time::max(), gap);
    return segments;
}

} // namespace

std::optional<animation::PackedClip> pack_sequence(std::span<const animation::Node> tree,
                                                   std::span<const TransformCurves* const> nodes,
                                                   int sequence) {
    std::vector<Placing> still(nodes.size());
    std::vector<animation::Track> tracks;
    std::optional<Time> origin;
    bool fits = true;
    const auto add = [&]<class T>(std::size_t node, Part part, const Curve<T>& curve, T& value) {
        const Keys<T> keys = curve.keys_in(sequence);
        if (keys.times.size() < 2) {
            value = curve.at({sequence});
            return;
        }
        fits = fits && keys.length <= animation::longest;
        origin = curve.global() || origin ? origin : keys.times.front();
        const Shape turning =
            keys.interpolation > mdx::Interpolation::linear ? Shape::spline : Shape::arc;
        tracks.push_back({node, part, part == Part::rotation ? turning : Shape::cubic,
                          curve.global().value_or(Time{}),
                          segments_of(keys, curve.global() ? Time{} : *origin)});
    };
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        add(i, Part::translation, nodes[i]->translation, still[i].translation);
        add(i, Part::scale, nodes[i]->scale, still[i].scale);
        add(i, Part::rotation, nodes[i]->rotation, still[i].rotation);
    }
    std::optional<animation::PackedClip> clip =
        fits ? animation::PackedClip::make(tree, still, std::move(tracks)) : std::nullopt;
    if (clip) {
        clip->origin = origin.value_or(Time{});
    }
    return clip;
}

} // namespace diorama::warcraft
