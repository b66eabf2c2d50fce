// Plays what an import has made, for its extents and to hold it against its source.
#include "games/warcraft/exchange/importing.hpp"
#include "games/warcraft/format/matrix_groups.hpp"
#include "games/warcraft/play/skeleton.hpp"
#include "model/clips.hpp"

#include <algorithm>

namespace diorama::warcraft {
namespace {

/// Of vertices posed, before a sequence gets fewer moments than it would.
constexpr double most_work = 100e6;

mdx::Extent extent_of(const core::Bounds& box) {
    return box.empty() ? mdx::Extent{}
                       : mdx::Extent{glm::length(box.size()) / 2, box.low, box.high};
}

void join(core::Bounds& box, const core::Bounds& other) {
    if (!other.empty()) {
        box.add(other.low);
        box.add(other.high);
    }
}

class Poser {
public:
    explicit Poser(const LoadContext& context)
        : records_{context.records}, skeleton_{context}, in_order_(skeleton_.size()),
          by_id_(skeleton_.size()) {}

    void pose(const Moment& moment) {
        skeleton_.pose_plainly({moment}, in_order_);
        for (std::size_t node = 0; node < in_order_.size(); ++node) {
            by_id_[skeleton_.object_id(node)] = in_order_[node];
        }
    }

    std::vector<glm::vec3> vertices(const mdx::Geoset& geoset) const {
        std::vector<glm::mat4> groups;
        for (const std::span<const std::int32_t> group : mdx::matrix_groups(geoset)) {
            glm::mat4& mean = groups.emplace_back(0);
            for (const std::int32_t id : group) {
                mean += by_id_[id] / static_cast<float>(group.size());
            }
        }
        std::vector<glm::vec3> posed(geoset.positions.size(), glm::vec3{0});
        for (std::size_t i = 0; i < posed.size(); ++i) {
            if (geoset.skin.empty()) {
                posed[i] =
                    core::transform_point(groups[geoset.vertex_groups[i]], geoset.positions[i]);
                continue;
            }
            const auto& [bones, weights] = geoset.skin[i];
            for (std::size_t k = 0; k < bones.size() && weights[k] > 0; ++k) {
                posed[i] += core::transform_point(by_id_[bones[k]], geoset.positions[i]) *
                            (static_cast<float>(weights[k]) / UINT8_MAX);
            }
        }
        return posed;
    }

    /// Around where its emitters and ribbons are.
    core::Bounds effects() const {
        core::Bounds box;
        const auto add = [&](const mdx::Node& node, float reach) {
            const glm::vec3 place =
                core::transform_point(by_id_[node.object_id], records_.pivots[node.object_id]);
            join(box, {place - reach, place + reach});
        };
        for (const mdx::ParticleEmitter& emitter : records_.particle_emitters) {
            add(emitter.node, std::ranges::max(emitter.sizes));
        }
        for (const mdx::RibbonEmitter& ribbon : records_.ribbon_emitters) {
            add(ribbon.node, std::max(ribbon.height_above.value, ribbon.height_below.value));
        }
        return box;
    }

private:
    const mdx::Model& records_;
    Skeleton skeleton_;
    std::vector<glm::mat4> in_order_;
    std::vector<glm::mat4> by_id_;
};

/// The source at one moment, in the game's space.
class SourcePose {
public:
    SourcePose(const Importing& importing, std::size_t clip, float seconds)
        : source_{importing.source} {
        std::vector<model::Pose> poses(source_.nodes.size());
        std::ranges::transform(source_.nodes, poses.begin(), &model::Node::pose);
        apply(source_.clips[clip], seconds, poses);
        nodes_ = matrices_of(source_.nodes, poses);
        for (glm::mat4& matrix : nodes_) {
            matrix = importing.to_game * matrix;
        }
    }

    glm::vec3 place_of(const Probe& probe) {
        const glm::vec4 position{probe.surface->vertices[probe.source_vertex].position, 1};
        const std::optional<std::size_t> skin = source_.nodes[probe.node].skin;
        glm::vec4 sum{0};
        if (skin && !probe.surface->influences.empty()) {
            const auto [joints, is_new] = skins_.try_emplace(*skin);
            for (std::size_t i = 0; is_new && i < source_.skins[*skin].joints.size(); ++i) {
                const auto& [node, inverse_bind] = source_.skins[*skin].joints[i];
                joints->second[node] = nodes_[node] * inverse_bind;
            }
            for (const auto& [node, weight] : probe.surface->influences[probe.source_vertex]) {
                sum += joints->second[node] * position * weight;
            }
        }
        return sum.w > 0 ? sum / sum.w : nodes_[probe.node] * position;
    }

private:
    const model::Model& source_;
    std::vector<glm::mat4> nodes_;
    std::map<std::size_t, std::map<std::size_t, glm::mat4>> skins_;
};

/// A multiple of eight, so that the moments that `check` looks at are among them.
std::int64_t steps_in(const mdx::Sequence& sequence, const mdx::Model& records) {
    double vertices = static_cast<double>(records.pivots.size()) * 20;
    for (const mdx::Geoset& geoset : records.geosets) {
        vertices += static_cast<double>(geoset.positions.size());
    }
    const double wanted = (sequence.end_ms - sequence.start_ms) / 30.0;
    const double affordable =
        most_work / (vertices * static_cast<double>(records.sequences.size()) + 1);
    return 8 * std::llround(std::clamp(std::min(wanted, affordable) / 8, 1.0, 16.0));
}

} // namespace

float measure(Importing& importing, std::span<const Probe> probes) {
    mdx::Model& out = importing.out;
    Poser poser{importing.context};
    std::vector<Curve<float>> alphas(out.geosets.size(), Curve<float>{1});
    for (const mdx::GeosetAnimation& animation : out.geoset_animations) {
        alphas[animation.geoset] = {animation.alpha, 1, importing.context};
    }
    poser.pose({});
    core::Bounds whole = poser.effects();
    for (mdx::Geoset& geoset : out.geosets) {
        core::Bounds box;
        std::ranges::for_each(geoset.positions, [&](glm::vec3 point) { box.add(point); });
        geoset.extent = extent_of(box);
        join(whole, box);
    }
    out.extent = extent_of(whole);

    float apart = 0;
    for (int index = 0; index < std::ssize(out.sequences); ++index) {
        mdx::Sequence& sequence = out.sequences[index];
        const Interval interval = interval_of(sequence);
        const std::int64_t steps = steps_in(sequence, out);
        std::vector<core::Bounds> boxes(out.geosets.size());
        core::Bounds all;
        for (std::int64_t step = 0; step <= steps; ++step) {
            const Time time = interval.length() * step / steps;
            const Moment moment{index, interval.start + time, time};
            poser.pose(moment);
            join(all, poser.effects());
            SourcePose source{importing, importing.timeline.clip_of(index), core::to_seconds(time)};
            auto probe = probes.begin();
            for (std::size_t i = 0; i < out.geosets.size(); ++i) {
                const std::vector<glm::vec3> posed = poser.vertices(out.geosets[i]);
                const bool shows = alphas[i].at(moment) > 0;
                for (const glm::vec3 point : shows ? posed : std::span<const glm::vec3>{}) {
                    boxes[i].add(point);
                }
                for (; probe != probes.end() && probe->geoset == i; ++probe) {
                    apart = shows ? std::max(apart, glm::distance(posed[probe->vertex],
                                                                  source.place_of(*probe)))
                                  : apart;
                }
            }
        }
        for (std::size_t i = 0; i < out.geosets.size(); ++i) {
            out.geosets[i].sequence_extents.push_back(extent_of(boxes[i]));
            join(all, boxes[i]);
        }
        sequence.extent = extent_of(all);
    }
    return apart;
}

} // namespace diorama::warcraft
