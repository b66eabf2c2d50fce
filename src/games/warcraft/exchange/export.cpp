// The nodes, clips, lights and cameras of an export.
#include "games/warcraft/exchange/export.hpp"

#include "asset/names.hpp"
#include "core/gamma.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "core/units.hpp"
#include "frame/lens.hpp"
#include "games/warcraft/exchange/exporting.hpp"
#include "games/warcraft/format/walk.hpp"
#include "model/clips.hpp"
#include "model/sample/shapes.hpp"

#include <fmt/core.h>
#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace diorama::warcraft {
namespace {

using enum model::Channel::Target;

constexpr std::uint32_t inheritance =
    mdx::Node::own_translation | mdx::Node::own_rotation | mdx::Node::own_scale;

/// The records without all that the neutral model holds itself.
mdx::Model remainder_of(const mdx::Model& records) {
    mdx::Model rest = records;
    rest.geosets.clear();
    rest.pivots.clear();
    rest.bind_poses.clear();
    // Older text has no place for these.
    rest.version = rest.popcorn_emitters.empty() ? rest.version
                                                 : std::max(rest.version, mdx::version::fresnel);
    mdx::for_each_node(rest, [](const Subject&, mdx::Node& node) {
        const auto leave_to_clips = [&](auto& track) {
            if (track && track->global_sequence == mdx::no_id && (node.flags & inheritance) == 0) {
                track.reset();
            }
        };
        leave_to_clips(node.tracks.translation);
        leave_to_clips(node.tracks.rotation);
        leave_to_clips(node.tracks.scale);
    });
    // Geosets are known by their numbers, and their animations are not.
    for (mdx::Bone& bone : rest.bones) {
        bone.geoset_animation = indexes(bone.geoset_animation, records.geoset_animations)
                                    ? records.geoset_animations[bone.geoset_animation].geoset
                                    : mdx::no_id;
    }
    return rest;
}

/// glTF's nodes inherit everything, so the keys must undo what this one refuses.
void animate_refusing(Exporting& exporting, std::size_t node, std::size_t parent) {
    const Skeleton& skeleton = exporting.playable.skeleton;
    const model::Pose rest = exporting.out.nodes[first_joint + node].pose;
    for (const auto target : {translation, rotation, scale}) {
        exporting.animate(first_joint + node, part_of(rest, target), [&](ChannelMaker maker) {
            for (std::optional above = node; above; above = skeleton.parent(*above)) {
                maker.follow(skeleton.curves(*above));
            }
            return maker.make(target, [&](const Moment& moment) {
                const glm::mat4 above = skeleton.frame(parent, Posing{moment});
                const bool is_flat = std::abs(glm::determinant(above)) < 1e-9F;
                return part_of(is_flat ? rest
                                       : sampling::pose_of(glm::inverse(above) *
                                                           skeleton.frame(node, Posing{moment})),
                               target);
            });
        });
    }
}

void animate_joint(Exporting& exporting, std::size_t node) {
    const TransformCurves& curves = exporting.playable.skeleton.curves(node);
    const std::size_t joint = first_joint + node;
    const model::Pose rest = exporting.out.nodes[joint].pose;
    const auto animate_vector = [&](auto target, const Curve<glm::vec3>& curve, glm::vec3 offset) {
        exporting.animate(joint, part_of(rest, target), [&](ChannelMaker maker) {
            std::optional<model::Channel> exact = maker.spline(target, curve, offset);
            return exact ? *std::move(exact)
                         : maker.follow(curve).make(target, [&](const Moment& moment) {
                               return glm::vec4{curve.at(moment) + offset, 0};
                           });
        });
    };
    if (curves.translation.animated()) {
        animate_vector(translation, curves.translation, rest.translation);
    }
    if (curves.scale.animated()) {
        animate_vector(scale, curves.scale, glm::vec3{0});
    }
    if (curves.rotation.animated()) {
        exporting.animate(joint, rest.rotation, [&](ChannelMaker maker) {
            return maker.follow(curves.rotation).make(rotation, [&](const Moment& moment) {
                return curves.rotation.at(moment);
            });
        });
    }
}

void add_joints(Exporting& exporting) {
    const Skeleton& skeleton = exporting.playable.skeleton;
    model::Model& out = exporting.out;
    out.nodes.push_back({.name = "Skeleton", .extras = std::move(exporting.properties.header)});
    out.skins.resize(1);
    std::map<std::string, int> namesakes{{out.nodes[0].name, 1}, {out.name, 1}};
    for (std::size_t node = 0; node < skeleton.size(); ++node) {
        const std::optional<std::size_t> parent = skeleton.parent(node);
        std::string name{core::trim(skeleton.name(node))};
        const int earlier = namesakes[name]++;
        const glm::vec3 pivot = skeleton.pivot(node);
        out.skins[0].joints.push_back({out.nodes.size(), glm::translate(glm::mat4{1}, -pivot)});
        out.nodes.push_back({.name = earlier == 0 ? name : fmt::format("{}.{:03}", name, earlier),
                             .pose = {pivot - (parent ? skeleton.pivot(*parent) : glm::vec3{0})},
                             .parent = parent ? first_joint + *parent : 0});
        if (parent && (skeleton.special_flags(node) & inheritance) != 0) {
            animate_refusing(exporting, node, *parent);
        } else {
            animate_joint(exporting, node);
        }
    }
    const std::vector<const mdx::Node*> records = all_nodes(exporting.context.records);
    for (std::size_t i = 0; i < records.size(); ++i) {
        out.nodes[first_joint + skeleton.index_of(*records[i])].extras =
            std::move(exporting.properties.nodes[i]);
    }
    for (const mdx::Attachment& attachment : exporting.context.records.attachments) {
        out.nodes[first_joint + skeleton.index_of(attachment.node)].socket = true;
    }
}

void add_clips(Exporting& exporting) {
    constexpr std::size_t most_events = 10'000;
    const Model& playable = exporting.playable;
    const std::vector<std::string> names = clip_names(exporting.context.records.sequences);
    for (std::size_t i = 0; i < names.size(); ++i) {
        const Sequence& sequence = playable.info().sequences[i];
        const Interval interval = playable.intervals[i];
        model::Clip& clip = exporting.out.clips.emplace_back(
            model::Clip{names[i], sequence.loops, sequence.move_speed});
        // Even a clip in which nothing moves needs a channel, which gives its length.
        clip.channels.push_back({.nodes = {0}, .seconds = {0}, .values = {{}}});
        if (interval.length() > Time{}) {
            clip.channels[0].seconds.push_back(core::to_seconds(interval.length()));
            clip.channels[0].values.emplace_back(0);
        }
        const Playhead playhead{i, interval, false, {}, {}};
        for (const EventPoint& event : playable.events) {
            // A short global sequence comes round without end in a long clip.
            const Time end = std::min(interval.length(),
                                      event.global() ? *event.global() * std::int64_t{most_events}
                                                     : Time::max());
            playhead.crossings(event.keys(), event.global(), {}, end, [&](Time time, std::size_t) {
                if (clip.events.size() < most_events) {
                    clip.events.push_back(
                        {std::string{core::trim(playable.skeleton.name(event.node()))}, time});
                }
            });
        }
        std::ranges::stable_sort(clip.events, {}, &model::ClipEvent::time);
    }
}

void add_light(Exporting& exporting, const mdx::Light& record) {
    const LoadContext& context = exporting.context;
    const Curve<glm::vec3> color{record.color, glm::vec3{0}, context};
    const Curve<float> intensity{record.intensity, 0, context};
    const Curve<float> visible = visibility_curve(record.visibility, context);
    const bool is_sun = record.type == mdx::LightType::directional;
    const auto color_at = [&](const Moment& moment) {
        return glm::vec4{core::to_linear(glm::clamp(color.at(moment), 0.0F, 1.0F)), 0};
    };
    const auto strength_at = [&](const Moment& moment) {
        const float share = visible.at(moment) > 0 ? std::max(intensity.at(moment), 0.0F) : 0;
        return glm::vec4{share * (is_sun ? lux_of_full_sun : candela_of_full_lamp), 0, 0, 0};
    };
    const Moment typical = exporting.typical_moment();
    const std::size_t index = exporting.out.lights.size();
    exporting.out.lights.push_back(
        {.name = core::to_utf8(record.node.name.value) + " light",
         .kind = is_sun ? model::Light::Kind::sun : model::Light::Kind::point,
         .color = color_at(typical),
         .intensity = strength_at(typical).x,
         .range = is_sun ? 0
                         : core::clamp_finite(record.attenuation_end.value, 0.0F, 1e6F) *
                               core::metres_in_map_unit,
         .node = first_joint + exporting.playable.skeleton.index_of(record.node)});
    exporting.animate(index, color_at(typical), [&](ChannelMaker maker) {
        return maker.follow(color).make(light_color, color_at);
    });
    exporting.animate(index, strength_at(typical), [&](ChannelMaker maker) {
        return maker.follow(intensity).follow(visible).make(light_intensity, strength_at);
    });
}

void add_camera(Exporting& exporting, std::size_t index) {
    const LoadContext& context = exporting.context;
    const mdx::Camera& record = context.records.cameras[index];
    const ModelCamera& camera = exporting.playable.cameras[index];
    const auto pose_at = [&](const Moment& moment) {
        const frame::Viewpoint view = frame::viewpoint_of(camera.at(moment, 1));
        return sampling::pose_of(
            {{view.right, 0}, {view.up, 0}, {view.back, 0}, glm::vec4{view.eye, 1}});
    };
    model::Model& out = exporting.out;
    const std::size_t node = out.nodes.size();
    const std::string name = core::to_utf8(core::trim(record.name.value));
    out.nodes.push_back({.name = name,
                         .pose = pose_at({}),
                         .parent = 0,
                         .extras = std::move(exporting.properties.cameras[index])});
    const float near_clip = core::clamp_finite(record.near_clip, 0.01F, 1e6F);
    out.cameras.push_back(
        {.name = name + " lens",
         .fov_radians = core::clamp_finite(camera.at({}, 1).fov_degrees, 1.0F, 179.0F) *
                        core::radians_per_degree,
         .near_clip = near_clip * core::metres_in_map_unit,
         .far_clip =
             core::clamp_finite(record.far_clip, 2 * near_clip, 1e9F) * core::metres_in_map_unit,
         .node = node});
    const Curve<glm::vec3> eye{record.eye_offset, {}, {}, context};
    const Curve<glm::vec3> target{record.target_offset, {}, {}, context};
    const Curve<float> roll{record.roll, 0, 0, context};
    for (const auto part : {translation, rotation}) {
        exporting.animate(node, part_of(out.nodes[node].pose, part), [&](ChannelMaker maker) {
            return maker.follow(eye).follow(target).follow(roll).make(
                part, [&](const Moment& moment) { return part_of(pose_at(moment), part); });
        });
    }
}

} // namespace

void Exporting::animate(std::size_t owner, glm::vec4 rest,
                        const std::function<model::Channel(ChannelMaker)>& make) {
    for (int i = 0; i < std::ssize(out.clips) && budget.spent < KeyBudget::most; ++i) {
        model::Channel channel = make({i, playable.intervals[i], budget});
        if (!channel.slopes.empty() || !rests_at(channel, rest)) {
            channel.nodes = {owner};
            model::Clip& clip = out.clips[i];
            (channel.target <= scale ? clip.channels : clip.properties)
                .push_back(std::move(channel));
        }
    }
}

Moment Exporting::typical_moment() const {
    const std::vector<std::size_t>& showcase = playable.info().showcase;
    return showcase.empty()
               ? Moment{}
               : Moment{static_cast<int>(showcase[0]), playable.intervals[showcase[0]].start};
}

Result<> export_model(const LoadContext& context, const ConvertOptions& options,
                      model::Model& exported) {
    const Result<std::shared_ptr<const asset::Asset>> asset = build_model(context);
    DIORAMA_TRY(asset);
    const auto& playable = static_cast<const Model&>(**asset);
    const Result<asset::Setup> setup =
        choose_setup(playable, {}, options.appearance, context.loader);
    DIORAMA_TRY(setup);
    const mdx::Model& records = context.records;

    sampling::title(exported, playable.info());
    exported.photometric = true;
    Exporting exporting{context,
                        playable,
                        properties_of(remainder_of(records)),
                        exported,
                        {.is_editable = options.editable}};
    add_clips(exporting);
    add_joints(exporting);
    export_surfaces(exporting, *load_team(options.team, context.loader),
                    setup->skins.empty() ? nullptr : setup->skins[0].get());
    for (const mdx::Light& light : records.lights) {
        if (light.type != mdx::LightType::ambient) {
            add_light(exporting, light);
        }
    }
    for (std::size_t i = 0; i < records.cameras.size(); ++i) {
        add_camera(exporting, i);
    }
    if (exporting.budget.spent >= KeyBudget::most) {
        return core::error("too-large", {context.file.name},
                           fmt::format("its clips would have over {} keys", KeyBudget::most));
    }
    exported.lose("bind poses", records.bind_poses.size());
    if (exporting.budget.has_sampled) {
        Diagnostic note = core::warning("sampled", {context.file.name},
                                        "curves that glTF cannot hold are sampled, within 0.01 "
                                        "units and a quarter of a degree");
        note.severity = Severity::note;
        context.loader.warnings().add(std::move(note));
    }
    return {};
}

} // namespace diorama::warcraft
