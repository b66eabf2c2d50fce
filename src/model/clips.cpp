#include "model/clips.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace diorama::model {
namespace {

glm::vec4 unit_rotation(glm::vec4 rotation) {
    const float length = glm::length(rotation);
    return length > 1e-12F && std::isfinite(length) ? rotation / length : glm::vec4{0, 0, 0, 1};
}

/// The short way round.
glm::vec4 slerp(glm::vec4 from, glm::vec4 to, float share) {
    const glm::quat turn = glm::slerp(glm::quat{from.w, from.x, from.y, from.z},
                                      glm::quat{to.w, to.x, to.y, to.z}, share);
    return {turn.x, turn.y, turn.z, turn.w};
}

} // namespace

Time duration_of(const Clip& clip) {
    float last = 0;
    for (const Channel& channel : clip.channels) {
        last = std::max(last, channel.seconds.back());
    }
    return core::from_seconds(last);
}

glm::vec4 value_at(const Channel& channel, float seconds) {
    const std::vector<float>& times = channel.seconds;
    const std::size_t next = std::ranges::upper_bound(times, seconds) - times.begin();
    const std::size_t key = std::max<std::size_t>(next, 1) - 1;
    if (next == 0 || next == times.size() || channel.stepped) {
        return channel.values[key];
    }
    const float span = times[next] - times[key];
    const float t = (seconds - times[key]) / span;
    const glm::vec4& from = channel.values[key];
    const glm::vec4& to = channel.values[next];
    if (!channel.slopes.empty()) {
        const float left = 1 - t;
        return glm::mix(from, to, t * t * (3 - 2 * t)) +
               (channel.slopes[2 * key + 1] * left - channel.slopes[2 * next] * t) *
                   (span * t * left);
    }
    return channel.target == Channel::Target::rotation ? slerp(from, to, t) : glm::mix(from, to, t);
}

bool alike(glm::vec4 a, glm::vec4 b) {
    return glm::distance(a, b) <= 2e-6F * std::max(glm::length(a), 1.0F);
}

bool rests_at(const Channel& channel, glm::vec4 value) {
    return std::ranges::all_of(channel.values, [&](glm::vec4 key) { return alike(key, value); });
}

glm::vec4 part_of(const Pose& pose, Channel::Target target) {
    using enum Channel::Target;
    return target == rotation ? pose.rotation
                              : glm::vec4{target == scale ? pose.scale : pose.translation, 0};
}

void apply(const Clip& clip, float seconds, std::span<Pose> poses) {
    for (const Channel& channel : clip.channels) {
        const glm::vec4 value = value_at(channel, seconds);
        for (const std::size_t node : channel.nodes) {
            Pose& pose = poses[node];
            if (channel.target == Channel::Target::rotation) {
                pose.rotation = unit_rotation(value);
            } else {
                (channel.target == Channel::Target::scale ? pose.scale : pose.translation) = value;
            }
        }
    }
}

Pose mix(const Pose& from, const Pose& to, float share) {
    return {glm::mix(from.translation, to.translation, share),
            slerp(from.rotation, to.rotation, share), glm::mix(from.scale, to.scale, share)};
}

std::vector<glm::mat4> matrices_of(std::span<const Node> nodes, std::span<const Pose> poses) {
    std::vector<glm::mat4> to_model;
    to_model.reserve(nodes.size());
    for (const Node& node : nodes) {
        const glm::mat4 own =
            node.matrix || poses.empty() ? matrix_of(node) : matrix_of(poses[to_model.size()]);
        to_model.push_back(node.parent ? to_model[*node.parent] * own : own);
    }
    return to_model;
}

} // namespace diorama::model
