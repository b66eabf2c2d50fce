// For each node, parents first, it bounds two numbers: how far the posed pivot is from the origin,
// and how much the node's matrix can stretch a length. The triangle inequality does the rest.
#include "games/warcraft/play/mesh_reach.hpp"

#include "collision/geometry.hpp"

#include <algorithm>
#include <numbers>

namespace diorama::warcraft {
namespace {

/// The most that each part of a curve can be in size. Between two keys, and before the first and
/// after the last, a curve is one cubic. That stays within 1.64 times the range of four even
/// samples of it, which is the Lebesgue constant of such samples.
glm::vec3 largest(const Curve<glm::vec3>& curve, int sequence, Interval interval) {
    if (sequence < 0 || !curve.animated()) {
        return glm::abs(curve.at({.sequence = sequence}));
    }
    const auto at = [&](Time time) {
        return curve.at({.sequence = sequence, .timeline = time, .clock = time});
    };
    const Keys<glm::vec3> keys = curve.keys_in(sequence);
    if (curve.global()) {
        interval = {Time{}, keys.length};
    }
    glm::vec3 most = glm::abs(at(interval.end));
    Time from = interval.start;
    for (std::size_t i = 0; i <= keys.times.size(); ++i) {
        const Time to =
            std::clamp(i < keys.times.size() ? keys.times[i] : interval.end, from, interval.end);
        core::Bounds samples;
        for (int step = 0; step <= 3; ++step) {
            samples.add(at(from + std::max(to - from - Time{1}, Time{}) * step / 3));
        }
        most = glm::max(most, glm::abs(samples.center()) + 0.82F * samples.size());
        from = to;
    }
    return most;
}

/// A quaternion that is too long stretches what it turns. Interpolation can multiply the excess of
/// its squared length: by 5 before a first key, and by 41 more with tangents.
float stretch_of(const Curve<glm::vec4>& rotation, int sequence) {
    if (sequence < 0) {
        return 1;
    }
    const Keys<glm::vec4> keys = rotation.keys_in(sequence);
    float excess = 0;
    for (const auto list : {keys.values, keys.in_tangents, keys.out_tangents}) {
        for (const glm::vec4& key : list) {
            excess = std::max(excess, glm::dot(key, key) - 1);
        }
    }
    return 1.0001F + 2 * excess * (keys.in_tangents.empty() ? 5.0F : 205.0F);
}

} // namespace

MeshReach::MeshReach(const Skeleton& skeleton, const Geosets& geosets,
                     std::span<const Interval> intervals)
    : skeleton_{skeleton}, intervals_{intervals}, spreads_(skeleton.size(), -1),
      reaches_(intervals.size() + 1) {
    // A large group's bone is the mean of its nodes, so each of those gets all of its vertices.
    std::vector<core::Bounds> of_groups(geosets.large_groups().size());
    const auto add = [&](std::size_t node, glm::vec3 position) {
        spreads_[node] = std::max(spreads_[node], glm::distance(position, skeleton.pivot(node)));
    };
    for (const Vertex& vertex : geosets.mesh().vertices) {
        const glm::vec3 position = core::to_glm(vertex.position);
        if (std::ranges::max(vertex.weights) <= 0) {
            unskinned_ = std::max(unskinned_, glm::length(position));
        }
        for (std::size_t k = 0; k < vertex.bones.size(); ++k) {
            if (vertex.weights[k] > 0 && vertex.bones[k] < skeleton.size()) {
                add(vertex.bones[k], position);
            } else if (vertex.weights[k] > 0) {
                of_groups[vertex.bones[k] - skeleton.size()].add(position);
            }
        }
    }
    for (std::size_t group = 0; group < of_groups.size(); ++group) {
        for (const std::uint32_t node : geosets.large_groups()[group]) {
            for (int corner = 0; corner < 8 && !of_groups[group].empty(); ++corner) {
                add(node, collision::corner_of(of_groups[group], corner));
            }
        }
    }
}

float MeshReach::measure(int sequence) const {
    struct Bound {
        glm::vec3 pivot{0};
        float distance = 0;
        float stretch = 1;
    };
    const Interval interval = sequence < 0 ? Interval{} : intervals_[sequence];
    std::vector<Bound> bounds(skeleton_.size());
    float reach = unskinned_;
    for (std::size_t node = 0; node < bounds.size(); ++node) {
        const std::optional<std::size_t> above = skeleton_.parent(node);
        const Bound parent = above ? bounds[*above] : Bound{};
        const TransformCurves& curves = skeleton_.curves(node);
        const float shift = glm::length(largest(curves.translation, sequence, interval));
        const glm::vec3 scale = largest(curves.scale, sequence, interval);
        const float turn = stretch_of(curves.rotation, sequence);

        Bound& own = bounds[node];
        own.pivot = skeleton_.pivot(node);
        own.distance =
            parent.distance + parent.stretch * (glm::distance(own.pivot, parent.pivot) + shift);
        float inherited = parent.stretch;
        if (const std::uint32_t flags = skeleton_.special_flags(node); flags != 0) {
            // Its axes are rebuilt from unit ones, which need not be at right angles.
            inherited = std::numbers::sqrt3_v<float> * std::max(inherited, 1.0F) * turn;
            if ((flags & mdx::Node::own_translation) != 0) {
                own.distance = std::max(own.distance, inherited * (glm::length(own.pivot) + shift) +
                                                          2 * parent.distance);
            }
        }
        own.stretch = inherited * turn * std::max({scale.x, scale.y, scale.z});
        if (spreads_[node] >= 0) {
            const float furthest = own.distance + own.stretch * spreads_[node];
            reach = std::isnan(furthest) ? collision::endless : std::max(reach, furthest);
        }
    }
    return reach;
}

float MeshReach::in(int sequence) const {
    Lazy& lazy = reaches_[sequence + 1];
    std::call_once(lazy.once, [&] { lazy.reach = measure(sequence); });
    return lazy.reach;
}

} // namespace diorama::warcraft
