#include "model/sample/recorder.hpp"

#include "core/diagnostics.hpp"
#include "frame/view_builder.hpp"
#include "model/sample/material_cache.hpp"
#include "model/sample/shapes.hpp"

#include <fmt/core.h>
#include <glm/matrix.hpp>

#include <algorithm>
#include <numeric>

namespace diorama::sampling {
namespace {

using model::Scene;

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

class Recorder {
public:
    Recorder(const Rig& rig, Scene& scene) : rig_{rig}, scene_{scene}, materials_{scene} {
        scene.nodes.push_back({.name = "Skeleton", .bind = glm::mat4{1}});
        for (const Rig::Joint& joint : rig.joints) {
            const glm::mat4 above = joint.parent ? rig.joints[*joint.parent].bind : glm::mat4{1};
            scene.nodes.push_back({.name = joint.name,
                                   .parent = joint.parent ? *joint.parent + first_joint : 0,
                                   .pose = pose_of(glm::inverse(above) * joint.bind),
                                   .bind = joint.bind,
                                   .socket = joint.socket});
        }
    }

    /// The first sample decides what shows while no clip plays.
    void note_pieces(const Sample& sample) {
        for (const Sample::Piece& piece : sample.pieces) {
            Seen& seen = seen_.try_emplace({piece.part.first, piece.part.count, piece.layer}, piece)
                             .first->second;
            if (piece.material != seen.piece.material) {
                scene_.losses.emplace("the animation of colours, opacity and textures");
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
    void note_poses(const Sample& sample, Scene::Clip& clip) const {
        std::vector<glm::dmat4> stored(rig_.joints.size());
        for (std::size_t i = 0; i < rig_.joints.size(); ++i) {
            const glm::dmat4 above =
                rig_.joints[i].parent ? stored[*rig_.joints[i].parent] : glm::dmat4{1};
            std::vector<Scene::Pose>& poses = clip.tracks[i].poses;
            Scene::Pose pose =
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
                scene_.nodes.push_back({.name = lowest.piece.name, .mesh = scene_.meshes.size()});
                scene_.meshes.push_back({lowest.piece.name});
            }
            last_part = &part;
            Scene::Primitive primitive = primitive_of(part, layers[0], [&](const Vertex& vertex) {
                return influences_of(vertex, lowest);
            });
            primitive.material = materials_.index_for(layers);
            scene_.meshes.back().primitives.push_back(std::move(primitive));
        }
    }

private:
    Influences influences_of(const Vertex& vertex, const Seen& seen) {
        std::map<std::size_t, float> weights;
        for (std::size_t k = 0; k < vertex.bones.size(); ++k) {
            const std::size_t bone = vertex.bones[k];
            if (vertex.weights[k] > 0 && bone < rig_.joints.size()) {
                weights[bone + first_joint] += vertex.weights[k];
            } else if (vertex.weights[k] > 0 && bone - rig_.joints.size() < rig_.blends.size()) {
                const std::vector<std::uint32_t>& blend = rig_.blends[bone - rig_.joints.size()];
                if (blend.size() > most_influences) {
                    scene_.losses.insert(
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
        std::ranges::stable_sort(influences, std::greater{}, &Scene::Influence::weight);
        return influences;
    }

    /// Of a joint and its ancestors, for all that shows at the same times.
    std::size_t copy_of(std::size_t node, const Seen& seen) {
        std::map<std::size_t, std::size_t>& copies = copies_[seen.shown];
        std::vector<std::size_t> chain;
        for (std::optional above = node; above && !copies.contains(*above);
             above = scene_.nodes[*above].parent) {
            chain.push_back(*above);
        }
        for (; !chain.empty(); chain.pop_back()) {
            const std::size_t original = chain.back();
            Scene::Node copy = scene_.nodes[original];
            copy.socket = false;
            copy.name = original == 0 ? "Shows " + seen.piece.name
                                      : fmt::format("{} ({})", copy.name, seen.piece.name);
            copy.parent = original == 0 ? 0 : copies[*copy.parent];
            copies[original] = scene_.nodes.size();
            if (original == 0) {
                copy.pose.scale = glm::vec3{seen.shown[0] ? 1.0F : 0.0F};
                add_switch(seen.shown);
            }
            for (Scene::Clip& clip : original == 0 ? std::span<Scene::Clip>{} : scene_.clips) {
                clip.tracks[original - first_joint].nodes.push_back(scene_.nodes.size());
            }
            scene_.nodes.push_back(std::move(copy));
        }
        return copies[node];
    }

    /// For the node that is added next.
    void add_switch(const Showing& shown) {
        std::size_t sample = 1;
        for (Scene::Clip& clip : scene_.clips) {
            Scene::Track& track = clip.tracks.emplace_back(
                Scene::Track{.nodes = {scene_.nodes.size()}, .stepped = true});
            while (track.poses.size() < clip.seconds.size()) {
                track.poses.push_back({.scale = glm::vec3{shown[sample++] ? 1.0F : 0.0F}});
            }
        }
    }

    const Rig& rig_;
    Scene& scene_;
    MaterialCache materials_;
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
                const PoseSampler& sampler, double fps, Scene& scene) {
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
    title(scene, info);
    Recorder recorder{rig, scene};
    const auto typical = std::ranges::find_first_of(info.showcase, sequences);
    recorder.note_pieces(
        sampler(typical == info.showcase.end() ? std::nullopt : std::optional{*typical}, {}));
    for (const std::size_t index : sequences) {
        const Sequence& sequence = info.sequences[index];
        Scene::Clip& clip = scene.clips.emplace_back(
            Scene::Clip{sequence.name, sequence.loops, sequence.move_speed});
        for (std::size_t i = 0; i < rig.joints.size(); ++i) {
            clip.tracks.push_back({{i + first_joint}});
        }
        const double step_us = microseconds_a_sample(sequence, fps);
        if (step_us > 1e6 / fps) {
            scene.losses.insert(fmt::format(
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
    return {};
}

Result<> record(const ModelInfo& info, const Rig& rig, const PoseSampler& sampler, double fps,
                Scene& scene) {
    std::vector<std::size_t> all(info.sequences.size());
    std::iota(all.begin(), all.end(), 0);
    return record(info, all, rig, sampler, fps, scene);
}

} // namespace diorama::sampling
