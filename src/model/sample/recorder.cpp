#include "model/sample/recorder.hpp"

#include "core/diagnostics.hpp"
#include "frame/view_builder.hpp"
#include "model/sample/material_cache.hpp"
#include "model/sample/shapes.hpp"

#include <fmt/core.h>
#include <glm/gtc/matrix_inverse.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <numeric>

namespace diorama::sampling {
namespace {

using model::Model;

constexpr std::size_t most_samples = 2048;
/// Of all joints in all clips. They take a gigabyte.
constexpr std::size_t most_poses = 25'000'000;
constexpr std::size_t most_influences = 16;
/// Node 0 holds all the joints, and the vertices that no joint does.
constexpr std::size_t first_joint = 1;

/// For each sample of each clip in turn.
using Showing = std::vector<bool>;

struct Seen {
    Sample::Piece piece; ///< As it is when it is least faded.
    Showing shown;
};

double microseconds_a_sample(const Sequence& sequence, double fps) {
    return std::max(1e6 / fps, static_cast<double>(sequence.duration.count()) / most_samples);
}

/// A pose for each of a clip's samples. The nodes all rest in one pose.
struct Track {
    std::vector<std::size_t> nodes;
    std::vector<model::Pose> poses;
    bool stepped = false;
};

struct SampledClip {
    std::vector<float> seconds;
    std::vector<Track> tracks;
};

glm::vec4 part_of(const model::Pose& pose, model::Channel::Target target) {
    using enum model::Channel::Target;
    return target == rotation ? pose.rotation
                              : glm::vec4{target == scale ? pose.scale : pose.translation, 0};
}

bool alike(glm::vec4 a, glm::vec4 b) {
    return glm::distance(a, b) <= 2e-6F * std::max(glm::length(a), 1.0F);
}

/// A key that is like both its neighbours is left out.
model::Channel channel_of(const Track& track, std::span<const float> seconds,
                          model::Channel::Target target) {
    model::Channel channel{track.nodes, target, track.stepped};
    for (std::size_t i = 0; i < track.poses.size(); ++i) {
        const glm::vec4 value = part_of(track.poses[i], target);
        if (i == 0 || i + 1 == track.poses.size() || !alike(value, channel.values.back()) ||
            !alike(value, part_of(track.poses[i + 1], target))) {
            channel.seconds.push_back(seconds[i]);
            channel.values.push_back(value);
        }
    }
    return channel;
}

/// A part of a pose that stays as it rests gets no channel.
std::vector<model::Channel> channels_of(const SampledClip& clip,
                                        std::span<const model::Node> nodes) {
    using enum model::Channel::Target;
    // Even a clip in which nothing moves needs a channel, which gives its length.
    std::vector channels{channel_of({{0}, std::vector<model::Pose>(clip.seconds.size())},
                                    clip.seconds, translation)};
    for (const Track& track : clip.tracks) {
        for (const auto target : {translation, rotation, scale}) {
            model::Channel channel = channel_of(track, clip.seconds, target);
            const glm::vec4 rest = part_of(nodes[track.nodes[0]].pose, target);
            if (!std::ranges::all_of(channel.values,
                                     [&](glm::vec4 key) { return alike(key, rest); })) {
                channels.push_back(std::move(channel));
            }
        }
    }
    return channels;
}

class Recorder {
public:
    Recorder(const Rig& rig, Model& model) : rig_{rig}, model_{model}, materials_{model} {
        model.skins.resize(1);
        add_joint({.name = "Skeleton"}, glm::mat4{1});
        for (const Rig::Joint& joint : rig.joints) {
            const glm::mat4 above = joint.parent ? rig.joints[*joint.parent].bind : glm::mat4{1};
            add_joint({.name = joint.name,
                       .pose = pose_of(glm::inverse(above) * joint.bind),
                       .parent = joint.parent ? *joint.parent + first_joint : 0,
                       .socket = joint.socket},
                      glm::affineInverse(joint.bind));
        }
    }

    SampledClip& begin_clip() {
        SampledClip& clip = clips_.emplace_back();
        for (std::size_t i = 0; i < rig_.joints.size(); ++i) {
            clip.tracks.push_back({{i + first_joint}});
        }
        return clip;
    }

    /// Call it last, since the meshes add tracks.
    void add_channels() {
        for (std::size_t i = 0; i < clips_.size(); ++i) {
            model_.clips[i].channels = channels_of(std::exchange(clips_[i], {}), model_.nodes);
        }
    }

    /// The first sample decides what shows while no clip plays.
    void note_pieces(const Sample& sample) {
        for (const Sample::Piece& piece : sample.pieces) {
            Seen& seen = seen_.try_emplace({piece.part.first, piece.part.count, piece.layer}, piece)
                             .first->second;
            if (piece.material != seen.piece.material) {
                model_.losses.emplace("the animation of colours, opacity and textures");
            }
            const auto strength = [](const Material& material) {
                return material.color.a * material.opacity;
            };
            seen.piece =
                strength(piece.material) > strength(seen.piece.material) ? piece : seen.piece;
            seen.shown.resize(samples_);
            seen.shown.push_back(true);
        }
        ++samples_;
    }

    /// Each pose is from its parent's as that is stored, so what is lost does not add up.
    void note_poses(const Sample& sample, SampledClip& clip) const {
        std::vector<glm::dmat4> stored(rig_.joints.size());
        for (std::size_t i = 0; i < rig_.joints.size(); ++i) {
            const glm::dmat4 above =
                rig_.joints[i].parent ? stored[*rig_.joints[i].parent] : glm::dmat4{1};
            std::vector<model::Pose>& poses = clip.tracks[i].poses;
            model::Pose pose =
                pose_of(glm::mat4{glm::inverse(above) * glm::dmat4{sample.frames[i]}});
            const glm::vec4 last = poses.empty() ? pose.rotation : poses.back().rotation;
            pose.rotation *= glm::dot(pose.rotation, last) < 0 ? -1 : 1;
            poses.push_back(pose);
            stored[i] = above * glm::dmat4{matrix_of(pose)};
        }
    }

    void add_meshes() {
        for (auto& [key, seen] : seen_) {
            seen.shown.resize(samples_);
        }
        const MeshPart* last_part = nullptr;
        for (auto next = seen_.begin(); next != seen_.end();) {
            const Seen& lowest = (next++)->second;
            const MeshPart& part = lowest.piece.part;
            const auto is_same = [&part](const MeshPart& other) {
                return other.first == part.first && other.count == part.count;
            };
            std::vector<Material> layers{lowest.piece.material};
            for (; next != seen_.end() && is_same(next->second.piece.part) &&
                   next->second.shown == lowest.shown &&
                   can_flatten(layers[0], next->second.piece.material);
                 ++next) {
                layers.push_back(next->second.piece.material);
            }
            if (last_part == nullptr || !is_same(*last_part)) {
                model_.nodes.push_back(
                    {.name = lowest.piece.name, .mesh = model_.meshes.size(), .skin = 0});
                model_.meshes.push_back({lowest.piece.name});
            }
            last_part = &part;
            model::Surface surface = surface_of(part, layers[0], [&](const Vertex& vertex) {
                return influences_of(vertex, lowest);
            });
            surface.material = materials_.index_for(layers);
            model_.meshes.back().surfaces.push_back(std::move(surface));
        }
    }

private:
    void add_joint(model::Node node, const glm::mat4& inverse_bind) {
        model_.skins[0].joints.push_back({model_.nodes.size(), inverse_bind});
        model_.nodes.push_back(std::move(node));
    }

    Influences influences_of(const Vertex& vertex, const Seen& seen) {
        std::map<std::size_t, float> weights;
        for (std::size_t k = 0; k < vertex.bones.size(); ++k) {
            const std::size_t bone = vertex.bones[k];
            if (vertex.weights[k] > 0 && bone < rig_.joints.size()) {
                weights[bone + first_joint] += vertex.weights[k];
            } else if (vertex.weights[k] > 0 && bone - rig_.joints.size() < rig_.blends.size()) {
                const std::vector<std::uint32_t>& blend = rig_.blends[bone - rig_.joints.size()];
                if (blend.size() > most_influences) {
                    model_.losses.insert(
                        fmt::format("the bones of a vertex after its first {}", most_influences));
                }
                for (const std::uint32_t joint :
                     std::span{blend}.first(std::min(blend.size(), most_influences))) {
                    weights[joint + first_joint] +=
                        vertex.weights[k] / static_cast<float>(blend.size());
                }
            }
        }
        if (weights.empty()) {
            weights[0] = 1;
        }
        const bool always = std::ranges::count(seen.shown, false) == 0;
        Influences influences;
        for (const auto& [node, weight] : weights) {
            influences.push_back({always ? node : copy_of(node, seen), weight});
        }
        std::ranges::stable_sort(influences, std::greater{}, &model::Influence::weight);
        return influences;
    }

    /// Of a joint and its ancestors, for all that shows at the same times.
    std::size_t copy_of(std::size_t node, const Seen& seen) {
        std::map<std::size_t, std::size_t>& copies = copies_[seen.shown];
        std::vector<std::size_t> chain;
        for (std::optional above = node; above && !copies.contains(*above);
             above = model_.nodes[*above].parent) {
            chain.push_back(*above);
        }
        for (; !chain.empty(); chain.pop_back()) {
            const std::size_t original = chain.back();
            model::Node copy = model_.nodes[original];
            copy.socket = false;
            copy.name = original == 0 ? "Shows " + seen.piece.name
                                      : fmt::format("{} ({})", copy.name, seen.piece.name);
            copy.parent = original == 0 ? 0 : copies[*copy.parent];
            copies[original] = model_.nodes.size();
            if (original == 0) {
                copy.pose.scale = glm::vec3{seen.shown[0] ? 1.0F : 0.0F};
                add_switch(seen.shown);
            }
            for (SampledClip& clip : original == 0 ? std::span<SampledClip>{} : clips_) {
                clip.tracks[original - first_joint].nodes.push_back(model_.nodes.size());
            }
            // The first joints of the skin are the first nodes.
            add_joint(std::move(copy), glm::mat4{model_.skins[0].joints[original].inverse_bind});
        }
        return copies[node];
    }

    /// For the node that is added next.
    void add_switch(const Showing& shown) {
        std::size_t sample = 1;
        for (SampledClip& clip : clips_) {
            Track& track =
                clip.tracks.emplace_back(Track{.nodes = {model_.nodes.size()}, .stepped = true});
            while (track.poses.size() < clip.seconds.size()) {
                track.poses.push_back({.scale = glm::vec3{shown[sample++] ? 1.0F : 0.0F}});
            }
        }
    }

    const Rig& rig_;
    Model& model_;
    MaterialCache materials_;
    std::vector<SampledClip> clips_;
    std::size_t samples_ = 0;
    std::map<std::tuple<std::uint32_t, std::uint32_t, int>, Seen> seen_;
    std::map<Showing, std::map<std::size_t, std::size_t>> copies_;
};

} // namespace

PoseSampler sampler_of(asset::Instance& instance, const Rig& rig, std::string noun) {
    return
        [&instance, &rig, noun = std::move(noun)](std::optional<std::size_t> sequence, Time time) {
            if (time == Time{}) {
                instance.play({sequence}, {});
            }
            View view;
            const FrameOptions meshes_only{.effects = false};
            frame::ViewBuilder builder{view, {.eye = {1e6F, 0, 0}, .target = {}}, {}, meshes_only};
            instance.draw({time}, builder);
            Sample sample;
            for (std::size_t i = 0; i < rig.joints.size(); ++i) {
                sample.frames.push_back(
                    (i < view.bones.size() ? core::to_glm(view.bones[i]) : glm::mat4{1}) *
                    rig.joints[i].bind);
            }
            for (const std::vector<Item>& items : view.passes) {
                for (const Item& item : items) {
                    sample.pieces.push_back(
                        {view.parts[std::get<MeshRange>(item.geometry).first_part], item.material,
                         fmt::format("{} {}", noun, item.source.index), item.source.layer});
                }
            }
            return sample;
        };
}

Result<> record(const ModelInfo& info, std::span<const std::size_t> sequences, const Rig& rig,
                const PoseSampler& sampler, double fps, Model& model) {
    double samples = 0;
    for (const std::size_t index : sequences) {
        const Sequence& sequence = info.sequences[index];
        samples += 1 + static_cast<double>(sequence.duration.count()) /
                           microseconds_a_sample(sequence, fps);
    }
    if (samples * static_cast<double>(rig.joints.size()) > most_poses) {
        return core::error("too-large", {info.file},
                           fmt::format("its {} joints would have over {} poses in all",
                                       rig.joints.size(), most_poses),
                           "lower --fps");
    }
    title(model, info);
    Recorder recorder{rig, model};
    const auto typical = std::ranges::find_first_of(info.showcase, sequences);
    recorder.note_pieces(
        sampler(typical == info.showcase.end() ? std::nullopt : std::optional{*typical}, {}));
    for (const std::size_t index : sequences) {
        const Sequence& sequence = info.sequences[index];
        model.clips.push_back({sequence.name, sequence.loops, sequence.move_speed});
        SampledClip& clip = recorder.begin_clip();
        const double step_us = microseconds_a_sample(sequence, fps);
        if (step_us > 1e6 / fps) {
            model.losses.insert(fmt::format(
                "the frame rate of clips that would have over {} samples", most_samples));
        }
        for (Time time{-1}; time < sequence.duration;) {
            // The end is a sample too, and no other comes too near it for a float to tell them
            // apart.
            const Time next{std::llround(static_cast<double>(clip.seconds.size()) * step_us)};
            time = next > Time{} &&
                           static_cast<double>((sequence.duration - next).count()) < step_us / 8
                       ? sequence.duration
                       : next;
            const Sample sample = sampler(index, time);
            clip.seconds.push_back(core::to_seconds(time));
            recorder.note_pieces(sample);
            recorder.note_poses(sample, clip);
        }
    }
    recorder.add_meshes();
    recorder.add_channels();
    return {};
}

Result<> record(const ModelInfo& info, const Rig& rig, const PoseSampler& sampler, double fps,
                Model& model) {
    std::vector<std::size_t> all(info.sequences.size());
    std::iota(all.begin(), all.end(), 0);
    return record(info, all, rig, sampler, fps, model);
}

} // namespace diorama::sampling
