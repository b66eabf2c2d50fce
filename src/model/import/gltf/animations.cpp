// A glTF's animations as clips.
#include "core/text.hpp"
#include "model/gltf_paths.hpp"
#include "model/import/gltf/parts.hpp"

#include <algorithm>

namespace diorama::importing::gltf {
namespace {

using Target = model::Channel::Target;
using namespace model::gltf_paths;

model::Channel channel_of(Source& source, const tinygltf::AnimationSampler& sampler,
                          Target target) {
    const bool is_cubic = sampler.interpolation == "CUBICSPLINE";
    const std::size_t each = is_cubic ? 3 : 1;
    const int width = path_of(target).width;
    const Accessor times{source, sampler.input, 1, 1};
    const Accessor values{source, sampler.output, width, width};
    model::Channel channel{.target = target, .stepped = sampler.interpolation == "STEP"};
    if (values.size() / each < times.size()) {
        source.fail(
            fmt::format("an animation has {} values for {} keys", values.size(), times.size()));
    }
    if (!source.spend(times.size(), sizeof(float) + each * sizeof(glm::vec4))) {
        return channel;
    }
    const auto value_at = [&](std::size_t i) {
        const glm::vec4 value = values.vector(i);
        return glm::vec4{finite(value.x), finite(value.y), finite(value.z), finite(value.w)};
    };
    for (std::size_t key = 0; key < times.size(); ++key) {
        float seconds = std::max(finite(times.vector(key).x), 0.0F);
        // Some exporters give a jump as two keys at one time.
        if (key > 0 && seconds <= channel.seconds.back()) {
            seconds = std::nextafter(channel.seconds.back(), std::numeric_limits<float>::max());
        }
        channel.seconds.push_back(seconds);
        channel.values.push_back(value_at(key * each + each / 2));
        if (is_cubic) {
            channel.slopes.insert(channel.slopes.end(), {value_at(3 * key), value_at(3 * key + 2)});
        }
    }
    return channel;
}

/// What `convert` writes there.
void read_extras(const Value& extras, model::Clip& clip) {
    const Value& loops = member(extras, "loops");
    clip.loops = !loops.IsBool() || loops.Get<bool>();
    clip.move_speed = number_or(member(extras, "move_speed"), 0);
    for (const Value& event : member(extras, "events").Get<Value::Array>()) {
        clip.events.push_back({member(event, "name").Get<std::string>(),
                               core::from_seconds(number_or(member(event, "time"), 0))});
    }
}

/// KHR_animation_pointer, for the properties that a model has.
void add_property(Source& source, const tinygltf::AnimationChannel& from,
                  const tinygltf::AnimationSampler& sampler, model::Clip& clip) {
    const std::string& pointer =
        member(extension(from.target_extensions, pointer_extension), "pointer").Get<std::string>();
    for (const auto& [target, width, list, property] : paths) {
        if (list.empty() || !pointer.starts_with(list) ||
            !pointer.substr(list.size()).ends_with(property)) {
            continue;
        }
        const int index =
            core::parse_number<int>(
                pointer.substr(list.size(), pointer.size() - list.size() - property.size()))
                .value_or(-1);
        model::Channel channel = channel_of(source, sampler, target);
        if (target == light_color || target == light_intensity) {
            channel.nodes = source.lights_made_of[index];
        } else if (source.find(source.json.materials, index, "material")) {
            channel.nodes = {static_cast<std::size_t>(index)};
        }
        if (!channel.seconds.empty()) {
            clip.properties.push_back(std::move(channel));
        }
        return;
    }
    source.leave_out("animated properties other than base colours, their UVs and lights");
}

/// A clip lasts as long as its channels, so one that moves no node outlasts its properties.
void cover_properties(model::Clip& clip) {
    float last = 0;
    for (const model::Channel& property : clip.properties) {
        last = std::max(last, property.seconds.back());
    }
    if (!clip.properties.empty()) {
        clip.channels.push_back({.seconds = {last}, .values = {{}}});
    }
}

model::Clip clip_of(Source& source, const tinygltf::Animation& animation,
                    const NodeNumbers& nodes) {
    model::Clip clip{animation.name};
    read_extras(animation.extras, clip);
    std::map<std::pair<int, Target>, std::size_t> channels; // By sampler.
    std::set<std::pair<int, Target>> driven;                // By node.
    for (const tinygltf::AnimationChannel& from : animation.channels) {
        const auto* sampler = source.find(animation.samplers, from.sampler, "animation sampler");
        if (sampler != nullptr && from.target_path == "pointer") {
            add_property(source, from, *sampler, clip);
            continue;
        }
        const auto* const path = std::ranges::find(paths, from.target_path, &Path::property);
        const auto* node = source.find(nodes, from.target_node, "node");
        if (source.failed() || path == paths.end() || !path->list.empty() || !*node ||
            !driven.emplace(from.target_node, path->target).second) {
            continue;
        }
        const Target target = path->target;
        const auto [place, is_new] = channels.try_emplace({from.sampler, target}, channels.size());
        if (is_new) {
            clip.channels.push_back(channel_of(source, *sampler, target));
        }
        clip.channels[place->second].nodes.push_back(**node);
    }
    std::erase_if(clip.channels, [](const model::Channel& one) { return one.seconds.empty(); });
    cover_properties(clip);
    return clip;
}

} // namespace

void read_animations(Source& source, const NodeNumbers& nodes) {
    const std::vector<tinygltf::Animation>& all = source.json.animations;
    if (all.size() > source.limits().sequences) {
        source.exceed(&Limits::sequences, all.size());
    }
    for (std::size_t i = 0; i < all.size() && !source.failed(); ++i) {
        model::Clip clip = clip_of(source, all[i], nodes);
        if (clip.name.empty()) {
            clip.name = fmt::format("Animation {}", i);
        }
        if (!clip.channels.empty()) {
            source.model().clips.push_back(std::move(clip));
        }
    }
}

} // namespace diorama::importing::gltf
