// Laying out a packed clip.
#include "games/warcraft/play/packed_clip.hpp"

#include <utility>

namespace diorama::warcraft {
namespace {

constexpr Time longest{std::int64_t{1} << 30};

std::size_t in_blocks(std::size_t count) {
    return (count + PackedClip::block - 1) / PackedClip::block;
}

using Terms = std::array<glm::vec4, 4>;

Terms terms_of(const Keys<glm::vec4>& keys, std::size_t from, std::size_t to) {
    const bool curved = keys.interpolation > mdx::Interpolation::linear;
    return {keys.values[from], keys.values[to], curved ? keys.out_tangents[from] : glm::vec4{},
            curved ? keys.in_tangents[to] : glm::vec4{}};
}

Terms terms_of(const Keys<glm::vec3>& keys, std::size_t from, std::size_t to) {
    const glm::vec4 start{keys.values[from], 0};
    const glm::vec4 rise = glm::vec4{keys.values[to], 0} - start;
    if (keys.interpolation <= mdx::Interpolation::linear) {
        return {start, rise, glm::vec4{0}, glm::vec4{0}};
    }
    glm::vec4 leaving{keys.out_tangents[from], 0};
    glm::vec4 arriving{keys.in_tangents[to], 0};
    if (keys.interpolation == mdx::Interpolation::bezier) {
        leaving = 3.0F * (leaving - start);
        arriving = 3.0F * (start + rise - arriving);
    }
    return {start, leaving, 3.0F * rise - 2.0F * leaving - arriving,
            leaving + arriving - 2.0F * rise};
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
                clip_.still[slot] = clip_.still[slot + clip_.width] = value;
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
        (!turns                                            ? clip_.cubics
         : keys.interpolation > mdx::Interpolation::linear ? clip_.splines
                                                           : clip_.arcs)
            .push_back({static_cast<std::uint32_t>(slot),
                        static_cast<std::uint32_t>(clip_.keys_us.size()),
                        static_cast<std::uint32_t>(in_blocks(keys.times.size())),
                        static_cast<std::uint32_t>(clip_.segments.size()),
                        static_cast<std::int32_t>(curve.global().value_or(Time{}).count())});
        add_keys(keys, curve.global() ? Time{} : clip_.origin);
        return true;
    }

private:
    /// By the rules of `Curve::at`.
    template <class T>
    void add_keys(const Keys<T>& keys, Time origin) {
        const auto in_us = [origin](Time time) {
            return static_cast<std::int32_t>((time - origin).count());
        };
        const auto add_segment = [&](std::size_t from, std::size_t to, Time start, Time length) {
            const bool moves = length > Time{} && keys.interpolation != mdx::Interpolation::step;
            clip_.segments.push_back({terms_of(keys, from, to), in_us(start),
                                      moves ? 1 / static_cast<float>(length.count()) : 0});
        };
        const std::span<const Time> times = keys.times;
        const std::size_t last = times.size() - 1;
        const Time gap = keys.length - (times[last] - times[0]);
        add_segment(last, 0, times[0], gap);
        for (std::size_t i = 0; i < last; ++i) {
            add_segment(i, i + 1, times[i], times[i + 1] - times[i]);
        }
        add_segment(last, 0, times[last], gap);
        for (const Time time : times) {
            clip_.keys_us.push_back(in_us(time));
        }
        clip_.keys_us.resize(in_blocks(clip_.keys_us.size()) * PackedClip::block, INT32_MAX);
    }

    PackedClip& clip_;
    int sequence_;
    bool has_origin_ = false;
};

} // namespace

std::optional<PackedClip> PackedClip::make(std::span<const Node> nodes, int sequence) {
    PackedClip clip{.width = in_blocks(nodes.size()) * block};
    clip.still.assign(field_count * clip.width, {0, 0, 0, 1});
    clip.pivots.fill(std::vector<float>(clip.width));
    Winder winder{clip, sequence};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const TransformCurves& curves = *nodes[i].curves;
        if (!winder.add(curves.translation, translation * clip.width + i) ||
            !winder.add(curves.scale, scale * clip.width + i) ||
            !winder.add(curves.rotation, turn_from * clip.width + i)) {
            return std::nullopt;
        }
        for (int axis = 0; axis < 3; ++axis) {
            clip.pivots[axis][i] = nodes[i].pivot[axis];
        }
    }
    return clip;
}

} // namespace diorama::warcraft
