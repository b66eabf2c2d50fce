#include "asset/rig.hpp"

#include "model/clips.hpp"

#include <map>
#include <utility>

namespace diorama::asset {
namespace {

using animation::Part;
using Target = model::Channel::Target;

/// Packed keys take twice their room where nodes have them at the same times, and 16 times where
/// they do not. All of a model's clips share `spare_bytes` for that. No clip's allowance depends on
/// what was played before it.
std::size_t allowance_for(std::span<const model::Channel> channels, std::size_t clip_count) {
    constexpr std::size_t least_bytes = 8 << 10;
    constexpr std::size_t spare_bytes = 16 << 20;
    constexpr std::size_t most_bytes = 32 << 20;
    std::size_t own = 0;
    for (const model::Channel& channel : channels) {
        own += std::span{channel.seconds}.size_bytes() + std::span{channel.values}.size_bytes() +
               std::span{channel.slopes}.size_bytes();
    }
    return std::min(least_bytes + 4 * own + std::min(16 * own, spare_bytes / clip_count),
                    most_bytes);
}

/// Divided in double precision, so that a whole millisecond meets the key that it names.
float seconds_of(Time time) {
    return static_cast<float>(core::to_milliseconds(time) / 1000);
}

/// The first that `seconds_of` does not put before the key.
Time time_of(float key) {
    const double halfway = (double{std::nextafter(key, -1.0F)} + key) / 2;
    const Time time{static_cast<Time::rep>(std::max(halfway * 1e6, 0.0))};
    return seconds_of(time) < key ? time + Time{1} : time;
}

/// By the rules of `model::value_at`.
animation::Track track_of(const model::Channel& channel) {
    const Part part = channel.target == Target::rotation ? Part::rotation
                      : channel.target == Target::scale  ? Part::scale
                                                         : Part::translation;
    const bool is_spline = !channel.stepped && !channel.slopes.empty();
    const bool is_arc = part == Part::rotation && !is_spline;
    const auto from_to = [&](std::size_t key, std::size_t next) {
        const glm::vec4 from = channel.values[key];
        const glm::vec4 to = channel.values[next];
        const float span = channel.seconds[next] - channel.seconds[key];
        return is_spline ? animation::hermite(from, channel.slopes[2 * key + 1] * span,
                                              channel.slopes[2 * next] * span, to)
               : is_arc  ? animation::arc(from, to)
                         : animation::line(from, to);
    };
    Time start = time_of(channel.seconds[0]);
    std::vector segments{timed(from_to(0, 0), start, start, {})};
    const std::size_t last = channel.seconds.size() - 1;
    for (std::size_t key = 0; key < last; ++key) {
        const Time end = time_of(channel.seconds[key + 1]);
        // No moment's seconds lie between neighbouring floats, which is how a jump is kept.
        const bool is_held = channel.stepped ||
                             std::nextafter(channel.seconds[key + 1], 0.0F) <= channel.seconds[key];
        segments.push_back(
            timed(from_to(key, key + 1), start, end, is_held ? Time{} : end - start));
        start = end;
    }
    segments.push_back(timed(from_to(last, last), start, Time::max(), {}));
    return {.part = part,
            .shape = is_arc ? animation::Shape::arc : animation::Shape::cubic,
            .segments = std::move(segments)};
}

animation::Placing placing_of(const model::Pose& pose) {
    return {pose.translation, pose.rotation, pose.scale};
}

std::optional<animation::PackedClip> pack(const model::Model& model,
                                          std::span<const animation::Node> nodes,
                                          std::span<const model::Channel> channels) {
    const std::size_t allowance = allowance_for(channels, model.clips.size() + 1);
    const std::size_t still_bytes =
        animation::blocks_for(nodes.size()) * sizeof(animation::Placings);
    // No segment takes less than a row's worth, and a channel has its segments again for each node.
    std::size_t least_bytes = still_bytes;
    // Of two channels for one part, the later counts.
    std::map<std::pair<std::size_t, Target>, const model::Channel*> moved;
    for (const model::Channel& channel : channels) {
        least_bytes += channel.nodes.size() * (channel.seconds.size() + 1) * sizeof(animation::Row);
        if (least_bytes > allowance || !std::ranges::is_sorted(channel.seconds) ||
            !(channel.seconds.front() >= 0 &&
              channel.seconds.back() < seconds_of(animation::longest))) {
            return std::nullopt;
        }
        for (const std::size_t node : channel.nodes) {
            moved[{node, channel.target}] = &channel;
        }
    }
    std::vector<animation::Track> tracks;
    for (const auto& [part, channel] : moved) {
        tracks.emplace_back(track_of(*channel)).node = part.first;
    }
    std::vector<animation::Placing> still(nodes.size());
    std::ranges::transform(model.nodes, still.begin(), placing_of, &model::Node::pose);
    std::optional<animation::PackedClip> clip =
        animation::PackedClip::make(nodes, still, std::move(tracks));
    if (!clip || still_bytes + std::span{clip->rows}.size_bytes() > allowance) {
        return std::nullopt;
    }
    clip->rows.shrink_to_fit();
    clip->normalizes = true;
    return clip;
}

animation::Hierarchy hierarchy_of(const model::Model& model) {
    std::vector<animation::Node> nodes;
    nodes.reserve(model.nodes.size());
    for (const model::Node& node : model.nodes) {
        nodes.push_back(
            {.parent = static_cast<std::uint32_t>(node.parent.value_or(animation::no_parent)),
             .is_special = nodes.empty() || node.matrix.has_value()});
    }
    return animation::Hierarchy{std::move(nodes)};
}

} // namespace

Rig::Rig(const model::Model& model)
    : model_{model}, hierarchy_{hierarchy_of(model)}, clips_(model.clips.size() + 1) {}

std::optional<animation::Sampling> Rig::sampling_of(const Moment& moment) const {
    LazyClip& lazy = clips_[moment.clip.value_or(model_.clips.size())];
    std::call_once(lazy.once, [&] {
        lazy.clip = pack(model_, hierarchy_.nodes(),
                         moment.clip ? model_.clips[*moment.clip].channels
                                     : std::span<const model::Channel>{});
    });
    if (!lazy.clip) {
        return std::nullopt;
    }
    return animation::Sampling{*lazy.clip, std::min(moment.into, animation::longest)};
}

glm::vec3 Rig::carried(const Moment& moment, glm::vec3 place, float share) const {
    const std::optional<glm::vec3> travel =
        moment.clip ? model_.clips[*moment.clip].travel : std::nullopt;
    return !travel           ? place
           : moment.in_place ? glm::vec3{0}
                             : place + *travel * (static_cast<float>(moment.passes) * share);
}

std::vector<model::Pose> Rig::plain_poses(const Moment& moment) const {
    std::vector<model::Pose> poses(model_.nodes.size());
    std::ranges::transform(model_.nodes, poses.begin(), &model::Node::pose);
    if (moment.clip && !poses.empty()) {
        model::apply(model_.clips[*moment.clip], seconds_of(moment.into), poses);
        poses[0].translation = carried(moment, poses[0].translation);
    }
    return poses;
}

std::vector<glm::mat4> Rig::pose(const Moment& now, const Moment& before, float fade) const {
    std::optional<animation::Sampling> sampling = sampling_of(now);
    const std::optional<animation::Sampling> fading = fade < 1 ? sampling_of(before) : sampling;
    if (!sampling || !fading || model_.nodes.empty()) {
        std::vector<model::Pose> poses = plain_poses(now);
        if (fade < 1) {
            std::ranges::transform(plain_poses(before), poses, poses.begin(),
                                   [fade](const model::Pose& from, const model::Pose& to) {
                                       return model::mix(from, to, fade);
                                   });
        }
        return model::matrices_of(model_.nodes, poses);
    }
    std::vector<animation::Placing> faded_from;
    glm::vec3 faded_place{0}; // What is left of the first node's earlier one.
    if (fade < 1) {
        faded_from.resize(model_.nodes.size());
        hierarchy_.place(*fading, faded_from);
        faded_place =
            carried(before, std::exchange(faded_from[0].translation, glm::vec3{0})) * (1 - fade);
        sampling->faded_from = faded_from;
        sampling->fade = fade;
    }
    std::vector<glm::mat4> matrices(model_.nodes.size());
    hierarchy_.pose(*sampling, matrices,
                    [&](std::size_t node, const glm::mat4& parent, const animation::Placing& own) {
                        if (const std::optional<glm::mat4>& fixed = model_.nodes[node].matrix) {
                            return parent * *fixed;
                        }
                        return model::matrix_of(
                            model::Pose{faded_place + carried(now, own.translation, fade),
                                        own.rotation, own.scale});
                    });
    return matrices;
}

} // namespace diorama::asset
