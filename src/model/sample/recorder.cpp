#include "model/sample/recorder.hpp"

#include "core/diagnostics.hpp"
#include "core/gamma.hpp"
#include "frame/view_builder.hpp"
#include "model/clips.hpp"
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
/// Node 0 holds all the joints, and the vertices that no joint does.
constexpr std::size_t first_joint = 1;

/// For each sample of each clip in turn.
using Showing = std::vector<bool>;

/// What a track may change about a material, in the order of `look_targets`.
using Look = std::array<glm::vec4, 4>;
constexpr std::array look_targets{model::Channel::Target::color, model::Channel::Target::uv_offset,
                                  model::Channel::Target::uv_rotation,
                                  model::Channel::Target::uv_scale};

/// The UVs of a texture that repeats stay near to the last ones, so that a loop does not run back.
Look look_of(const Material& material, const Look* last) {
    const glm::vec4 color =
        glm::clamp(core::to_glm(material.color) * glm::vec4{1, 1, 1, material.opacity}, 0.0F, 1.0F);
    const glm::vec2 u = core::to_glm(material.uv.u_axis);
    const glm::vec2 v = core::to_glm(material.uv.v_axis);
    glm::vec2 offset = core::to_glm(material.uv.offset);
    float radians = -std::atan2(u.y, u.x);
    if (last != nullptr) {
        offset += glm::round(glm::vec2{(*last)[1]} - offset) *
                  glm::vec2{material.base.repeat_u, material.base.repeat_v};
        radians += std::round(((*last)[2].x - radians) / (2 * core::pi)) * 2 * core::pi;
    }
    const Look look{
        glm::vec4{core::to_linear(color), color.a}, glm::vec4{offset, 0, 0},
        glm::vec4{radians, 0, 0, 0},
        glm::vec4{glm::length(u), std::copysign(glm::length(v), u.x * v.y - u.y * v.x), 0, 0}};
    const bool is_finite = std::isfinite(glm::length(look[0] + look[1] + look[2] + look[3]));
    return is_finite ? look : Look{glm::vec4{1}, {}, {}, {1, 1, 0, 0}};
}

struct Seen {
    Sample::Piece piece; ///< As it is when it is least faded.
    Showing shown;
    std::map<std::size_t, Look> changes; ///< By sample: each look that differs from the one before.
};

double microseconds_a_sample(const Sequence& sequence, double fps) {
    return std::max(1e6 / fps, static_cast<double>(sequence.duration.count()) / most_samples);
}

/// A pose for each of a clip's samples.
struct Track {
    std::size_t node = 0;
    std::vector<model::Pose> poses;
};

struct SampledClip {
    std::vector<float> seconds;
    std::vector<Track> tracks;
};

/// A key that is like both its neighbours is left out.
model::Channel channel_of(std::size_t owner, model::Channel::Target target,
                          std::span<const float> seconds, std::span<const glm::vec4> values) {
    model::Channel channel{{owner}, target};
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (i == 0 || i + 1 == values.size() || !model::alike(values[i], channel.values.back()) ||
            !model::alike(values[i], values[i + 1])) {
            channel.seconds.push_back(seconds[i]);
            channel.values.push_back(values[i]);
        }
    }
    return channel;
}

/// A part of a pose that stays as it rests gets no channel.
std::vector<model::Channel> channels_of(const SampledClip& clip,
                                        std::span<const model::Node> nodes) {
    using enum model::Channel::Target;
    // Even a clip in which nothing moves needs a channel, which gives its length.
    std::vector<glm::vec4> values(clip.seconds.size(), glm::vec4{0});
    std::vector channels{channel_of(0, translation, clip.seconds, values)};
    for (const Track& track : clip.tracks) {
        for (const auto target : {translation, rotation, scale}) {
            std::ranges::transform(track.poses, values.begin(), [target](const model::Pose& pose) {
                return part_of(pose, target);
            });
            model::Channel channel = channel_of(track.node, target, clip.seconds, values);
            if (!rests_at(channel, part_of(nodes[track.node].pose, target))) {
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
                       .socket = joint.socket,
                       .billboard = joint.billboard},
                      glm::affineInverse(joint.bind));
        }
    }

    SampledClip& begin_clip() {
        SampledClip& clip = clips_.emplace_back();
        for (std::size_t i = 0; i < rig_.joints.size(); ++i) {
            clip.tracks.push_back({i + first_joint});
        }
        return clip;
    }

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
            const Look* last = seen.changes.empty() ? nullptr : &seen.changes.rbegin()->second;
            if (const Look look = look_of(piece.material, last); last == nullptr || look != *last) {
                seen.changes.emplace(samples_, look);
            }
            if (piece.material.base.texture != seen.piece.material.base.texture) {
                model_.losses.emplace("the changing of textures");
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
        const Seen* last = nullptr;
        for (auto next = seen_.begin(); next != seen_.end();) {
            const Seen& lowest = (next++)->second;
            const MeshPart& part = lowest.piece.part;
            const auto is_same = [&part](const MeshPart& other) {
                return other.first == part.first && other.count == part.count;
            };
            std::vector<Material> layers{lowest.piece.material};
            for (;
                 next != seen_.end() && is_same(next->second.piece.part) &&
                 next->second.shown == lowest.shown && next->second.changes.size() == 1 &&
                 lowest.changes.size() == 1 && can_flatten(layers[0], next->second.piece.material);
                 ++next) {
                layers.push_back(next->second.piece.material);
            }
            if (last == nullptr || !is_same(last->piece.part) || last->shown != lowest.shown) {
                add_mesh_node(lowest);
            }
            last = &lowest;
            const bool changes = lowest.changes.size() > 1;
            layers[0].uv = changes ? UvTransform{} : layers[0].uv;
            model::Surface surface = surface_of(part, layers[0], influences_of);
            surface.material = materials_.index_for(layers);
            surface.material =
                changes ? add_changing_copy(surface.material, lowest) : surface.material;
            model_.meshes.back().surfaces.push_back(std::move(surface));
        }
    }

private:
    void add_joint(model::Node node, const glm::mat4& inverse_bind) {
        model_.skins[0].joints.push_back({model_.nodes.size(), inverse_bind});
        model_.nodes.push_back(std::move(node));
    }

    static Influences influences_of(const Vertex& vertex) {
        std::map<std::size_t, float> weights;
        for (std::size_t k = 0; k < vertex.bones.size(); ++k) {
            if (vertex.weights[k] > 0) {
                weights[vertex.bones[k] + first_joint] += vertex.weights[k];
            }
        }
        return influences_from(weights.empty() ? std::map<std::size_t, float>{{0, 1}} : weights);
    }

    /// Of a material, with a channel for each thing about it that changes.
    std::size_t add_changing_copy(std::size_t original, const Seen& seen) {
        const std::size_t index = model_.materials.size();
        model::Material& material = model_.materials.emplace_back(model_.materials[original]);
        const Look& first = seen.changes.begin()->second;
        Look rest = first;
        rest[0] = {core::to_linear(material.color), material.color.a};
        if (material.base) {
            material.base->transform = {first[1], first[2].x, first[3]};
        }
        for (std::size_t part = 0; part < (material.base ? look_targets.size() : 1); ++part) {
            std::size_t sample = 1;
            for (std::size_t clip = 0; clip < clips_.size(); ++clip) {
                std::vector<glm::vec4> values;
                while (values.size() < clips_[clip].seconds.size()) {
                    const auto next = seen.changes.upper_bound(sample++);
                    values.push_back(
                        (next == seen.changes.begin() ? first : std::prev(next)->second)[part]);
                }
                model::Channel channel =
                    channel_of(index, look_targets[part], clips_[clip].seconds, values);
                if (!rests_at(channel, rest[part])) {
                    model_.clips[clip].properties.push_back(std::move(channel));
                }
            }
        }
        return index;
    }

    void add_mesh_node(const Seen& seen) {
        std::size_t sample = 1;
        for (std::size_t clip = 0; clip < clips_.size(); ++clip) {
            model::Channel channel{{model_.nodes.size()}, model::Channel::Target::visibility, true};
            for (const float seconds : clips_[clip].seconds) {
                const glm::vec4 shows{seen.shown[sample++] ? 1 : 0, 0, 0, 0};
                if (channel.values.empty() || shows != channel.values.back()) {
                    channel.seconds.push_back(seconds);
                    channel.values.push_back(shows);
                }
            }
            if (channel.values.size() > 1 || (channel.values[0].x > 0) != seen.shown[0]) {
                model_.clips[clip].properties.push_back(std::move(channel));
            }
        }
        model_.nodes.push_back({.name = seen.piece.name,
                                .mesh = model_.meshes.size(),
                                .skin = 0,
                                .is_hidden = !seen.shown[0]});
        model_.meshes.push_back({seen.piece.name});
    }

    const Rig& rig_;
    Model& model_;
    MaterialCache materials_;
    std::vector<SampledClip> clips_;
    std::size_t samples_ = 0;
    std::map<std::tuple<std::uint32_t, std::uint32_t, int>, Seen> seen_;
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
