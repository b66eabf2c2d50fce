// Laying out a packed clip.
#include "games/warcraft/play/packed_clip.hpp"

#include <atomic>
#include <utility>

namespace diorama::warcraft {
namespace {

constexpr Time longest{std::int64_t{1} << 30};

/// With two, a bucket of evenly spaced keys holds at most one.
constexpr std::uint64_t buckets_for_each_key = 2;

/// A segment whose rate is the whole run of u, from one key to the other.
Segment shape_of(const Keys<glm::vec4>& keys, std::size_t from, std::size_t to) {
    if (keys.interpolation > mdx::Interpolation::linear) {
        return {.rate = 1,
                .terms = {keys.values[from], keys.values[to], keys.out_tangents[from],
                          keys.in_tangents[to]}};
    }
    // What `slerp` gives, with the sine of a difference multiplied out. A very short arc is a line.
    constexpr float straight_angle = 0x1p-12F;
    const glm::vec4 start = keys.values[from];
    const float dot = glm::dot(start, keys.values[to]);
    const glm::vec4 end = dot < 0 ? -keys.values[to] : keys.values[to];
    const float cosine = std::abs(dot);
    if (!(1 - cosine > straight_cosine_gap)) {
        return {.rate = straight_angle, .terms = {start, (end - start) / straight_angle}};
    }
    const float angle = std::acos(cosine);
    return {.rate = angle, .terms = {start, (end - start * cosine) / std::sin(angle)}};
}

Segment shape_of(const Keys<glm::vec3>& keys, std::size_t from, std::size_t to) {
    const glm::vec4 start{keys.values[from], 0};
    const glm::vec4 rise = glm::vec4{keys.values[to], 0} - start;
    if (keys.interpolation <= mdx::Interpolation::linear) {
        return {.rate = 1, .terms = {start, rise, glm::vec4{0}, glm::vec4{0}}};
    }
    glm::vec4 leaving{keys.out_tangents[from], 0};
    glm::vec4 arriving{keys.in_tangents[to], 0};
    if (keys.interpolation == mdx::Interpolation::bezier) {
        leaving = 3.0F * (leaving - start);
        arriving = 3.0F * (start + rise - arriving);
    }
    return {.rate = 1,
            .terms = {start, leaving, 3.0F * rise - 2.0F * leaving - arriving,
                      leaving + arriving - 2.0F * rise}};
}

class Winder {
public:
    Winder(PackedClip& clip, int sequence) : clip_{clip}, sequence_{sequence} {}

    /// False when it is too long.
    template <class T>
    bool add(const Curve<T>& curve, std::size_t slot) {
        const Keys<T> keys = curve.keys_in(sequence_);
        constexpr bool turns = std::is_same_v<T, glm::vec4>;
        if (keys.times.size() < 2) {
            const T value = curve.at({sequence_});
            if constexpr (turns) {
                clip_.still[slot] = value;
            } else {
                clip_.still[slot] = {value, 0};
            }
            return true;
        }
        if (keys.length > longest) {
            return false;
        }
        if (!curve.global() && !std::exchange(has_origin_, true)) {
            clip_.origin = keys.times.front();
        }
        const std::size_t first_segment = clip_.segments.size();
        add_segments(keys, curve.global() ? Time{} : clip_.origin);
        PackedClip::Track track = add_buckets(first_segment);
        track.slot = static_cast<std::uint32_t>(slot);
        track.period_us = static_cast<std::int32_t>(curve.global().value_or(Time{}).count());
        const bool has_tangents = keys.interpolation > mdx::Interpolation::linear;
        (!turns ? clip_.cubics : has_tangents ? clip_.splines : clip_.arcs).push_back(track);
        return true;
    }

private:
    /// By the rules of `Curve::at`.
    template <class T>
    void add_segments(const Keys<T>& keys, Time origin) {
        const auto in_us = [&](std::size_t key) {
            return static_cast<std::int32_t>((keys.times[key] - origin).count());
        };
        const auto add_segment = [&](std::size_t from, std::size_t to, std::int32_t start_us,
                                     std::int32_t end_us, Time length) {
            Segment& segment = clip_.segments.emplace_back(shape_of(keys, from, to));
            const bool moves = length > Time{} && keys.interpolation != mdx::Interpolation::step;
            segment.start_us = start_us;
            segment.end_us = end_us;
            segment.rate = moves ? segment.rate / static_cast<float>(length.count()) : 0;
        };
        const std::span<const Time> times = keys.times;
        const std::size_t last = times.size() - 1;
        const Time gap = keys.length - (times[last] - times[0]);
        add_segment(last, 0, in_us(0), in_us(0), gap);
        for (std::size_t i = 0; i < last; ++i) {
            add_segment(i, i + 1, in_us(i), in_us(i + 1), times[i + 1] - times[i]);
        }
        add_segment(last, 0, in_us(last), INT32_MAX, gap);
    }

    /// For the segments from `first` on, which are one track's.
    PackedClip::Track add_buckets(std::size_t first) {
        const std::size_t last = clip_.segments.size() - 1;
        PackedClip::Track track{.first_bucket = static_cast<std::uint32_t>(clip_.buckets.size()),
                                .last_segment = static_cast<std::uint32_t>(last),
                                .first_us = clip_.segments[first].start_us,
                                .last_us = clip_.segments[last].start_us};
        const std::uint64_t count = buckets_for_each_key * (last - first);
        const std::uint64_t length_us = track.last_us - track.first_us + 1;
        track.buckets_per_us = static_cast<std::uint32_t>(
            std::min<std::uint64_t>((count << 32U) / length_us, UINT32_MAX));
        for (auto i = static_cast<std::uint32_t>(first); i <= last; ++i) {
            const std::int32_t end_us = clip_.segments[i].end_us;
            clip_.buckets.resize(track.bucket_of(end_us - 1) + 1, {i, end_us});
        }
        return track;
    }

    PackedClip& clip_;
    int sequence_;
    bool has_origin_ = false;
};

} // namespace

std::optional<PackedClip> PackedClip::make(std::span<const Node> nodes, int sequence) {
    static std::atomic<std::uint64_t> made;
    PackedClip clip{.serial = ++made,
                    .node_count = nodes.size(),
                    .width = (nodes.size() + block - 1) / block * block};
    clip.still.assign(field_count * clip.width, {0, 0, 0, 1});
    clip.pivots.fill(std::vector<float>(clip.width));
    Winder winder{clip, sequence};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const TransformCurves& curves = *nodes[i].curves;
        if (!winder.add(curves.translation, translation * clip.width + i) ||
            !winder.add(curves.scale, scale * clip.width + i) ||
            !winder.add(curves.rotation, rotation * clip.width + i)) {
            return std::nullopt;
        }
        for (int axis = 0; axis < 3; ++axis) {
            clip.pivots[axis][i] = nodes[i].pivot[axis];
        }
    }
    return clip;
}

} // namespace diorama::warcraft
