// Faults of the tree of nodes, and of each kind of node.
#include "core/text.hpp"
#include "games/warcraft/check/check.hpp"
#include "games/warcraft/format/walk.hpp"
#include "games/warcraft/play/event_point.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::warcraft {
namespace {

bool ends_in(const mdx::Text& path, std::initializer_list<std::string_view> extensions) {
    const std::string text = core::lower_case(path.value);
    return std::ranges::any_of(extensions,
                               [&](std::string_view one) { return text.ends_with(one); });
}

/// One record's faults, by its kind.
struct Checker {
    const mdx::Model& model;
    const Subject& where;
    Findings& findings;

    void add(const char* code, std::string message) const {
        findings.add(code, where, std::move(message));
    }

    void operator()(const auto& /*record*/) const {}

    void operator()(const mdx::Light& light) const {
        const float start = light.attenuation_start.value;
        const float end = light.attenuation_end.value;
        if (start < 80 || end > 200 || end <= start) {
            add("light-range", fmt::format("it fades from {} to {}", start, end));
        }
    }

    void operator()(const mdx::Attachment& attachment) const {
        if (!attachment.path.value.empty() && !ends_in(attachment.path, {".mdl", ".mdx"})) {
            add("child-path", fmt::format("its path is \"{}\"", attachment.path.value));
        }
    }

    void operator()(const mdx::ModelEmitter& emitter) const {
        if (!ends_in(emitter.path, {".mdl", ".mdx"})) {
            add("child-path", fmt::format("its path is \"{}\"", emitter.path.value));
        }
    }

    void operator()(const mdx::ParticleEmitter& emitter) const {
        if (!indexes(emitter.texture, model.textures)) {
            add("texture-id",
                fmt::format("it names texture {} of {}", emitter.texture, model.textures.size()));
        }
        if (emitter.filter > mdx::ParticleFilter::alpha_key) {
            add("filter-mode",
                fmt::format("its filter mode is {}", static_cast<std::uint32_t>(emitter.filter)));
        }
        if ((emitter.node.flags & mdx::ParticleEmitter::xy_quad) != 0 &&
            (emitter.speed.value == 0 || emitter.latitude_degrees.value == 0)) {
            add("xy-quad-still", "its particles are XY quads, and its speed or latitude is zero");
        }
        if (!(emitter.middle_time >= 0 && emitter.middle_time <= 1)) {
            add("middle-time", fmt::format("its middle time is {}", emitter.middle_time));
        }
        if (emitter.squirt != 0 && !emitter.rate.track) {
            add("squirt-without-keys", "it squirts, and its rate has no track");
        }
        if (!(emitter.life_s >= 0)) {
            add("particle-life", fmt::format("its particles live for {} s", emitter.life_s));
        }
        if (!std::has_single_bit(emitter.rows) || !std::has_single_bit(emitter.columns)) {
            add("particle-grid", fmt::format("its texture has {} rows and {} columns", emitter.rows,
                                             emitter.columns));
        }
        if (emitter.variation.track || emitter.gravity.track) {
            add("editor-lacks-track", "its variation or gravity has a track");
        }
    }

    void operator()(const mdx::PopcornEmitter& emitter) const {
        if (emitter.visibility_guide.value.empty()) {
            add("popcorn-without-guide", "it has no visibility guide");
        }
    }

    void operator()(const mdx::RibbonEmitter& ribbon) const {
        if (!indexes(ribbon.material, model.materials)) {
            add("ribbon-material-id",
                fmt::format("it names material {} of {}", ribbon.material, model.materials.size()));
        }
    }

    void operator()(const mdx::EventObject& event) const {
        constexpr std::size_t name_length = 8;
        const EventName name{event.node.name.value};
        if (core::trim(event.node.name.value).size() != name_length ||
            (name.family != "SND" && name.family != "SPN" && !name.decal_table())) {
            add("event-name", "its name is not a family, a letter and an id of four");
        }
        if (event.global_sequence != mdx::no_id &&
            !indexes(event.global_sequence, model.global_sequences_ms)) {
            add("global-sequence-id",
                fmt::format("it names global sequence {} of {}", event.global_sequence,
                            model.global_sequences_ms.size()));
        }
        if (event.times_ms.empty()) {
            add("event-without-keys", "it has no key");
        } else if (!std::ranges::is_sorted(event.times_ms)) {
            add("keys-unsorted", "its keys are out of order");
        } else if (event.times_ms[0] < 0) {
            add("key-negative", fmt::format("it has a key at {}", event.times_ms[0]));
        } else if (const auto twice = std::ranges::adjacent_find(event.times_ms);
                   twice != event.times_ms.end()) {
            add("key-twice", fmt::format("it has two keys at {}", *twice));
        }
    }

    void operator()(const mdx::Camera& camera) const {
        if (!(camera.near_clip > 0 && camera.far_clip > camera.near_clip)) {
            add("camera-clip",
                fmt::format("it clips at {} and {}", camera.near_clip, camera.far_clip));
        }
    }

    void operator()(const mdx::FaceEffect& effect) const {
        if (!effect.path.value.empty() && !ends_in(effect.path, {".facefx", ".facefx_ingame"})) {
            add("face-effect-path", fmt::format("its path is \"{}\"", effect.path.value));
        }
    }
};

void check_tree(const mdx::Model& model, Findings& findings) {
    std::map<std::int32_t, std::int32_t> parents;
    std::size_t count = 0;
    mdx::for_each_node(model, [&](const Subject& where, const mdx::Node& node) {
        ++count;
        if (!parents.emplace(node.object_id, node.parent_id).second) {
            findings.add("node-id", where,
                         fmt::format("an earlier node has its id, {}", node.object_id));
        }
    });
    std::map<std::int32_t, std::int32_t> reached_from;
    mdx::for_each_node(model, [&](const Subject& where, const mdx::Node& node) {
        if (node.object_id < 0 || static_cast<std::size_t>(node.object_id) >= count) {
            findings.add("node-id", where,
                         fmt::format("its id is {}, among {} nodes", node.object_id, count));
        }
        if (node.parent_id != mdx::no_id && !parents.contains(node.parent_id)) {
            findings.add("parent-id", where,
                         fmt::format("its parent, {}, does not exist", node.parent_id));
        }
        const bool fresh = !reached_from.contains(node.object_id);
        std::int32_t above = node.object_id;
        while (above != mdx::no_id && parents.contains(above) &&
               reached_from.emplace(above, node.object_id).second) {
            above = parents[above];
        }
        if (const auto met = reached_from.find(above);
            fresh && met != reached_from.end() && met->second == node.object_id) {
            findings.add("parent-cycle", where,
                         fmt::format("its parents lead back to node {}", above));
        }
    });
    if (model.pivots.size() != count) {
        findings.add("pivot-count", {},
                     fmt::format("it has {} pivots for {} nodes", model.pivots.size(), count));
    }
    if (!model.bind_poses.empty() && model.bind_poses.size() != count + model.cameras.size()) {
        findings.add("bind-pose-count", {},
                     fmt::format("it has {} bind poses for {} nodes and cameras",
                                 model.bind_poses.size(), count + model.cameras.size()));
    }
}

} // namespace

bool has_origin(const mdx::Model& model) {
    return std::ranges::any_of(model.attachments, [](const mdx::Attachment& attachment) {
        return core::starts_ignoring_case(core::trim(attachment.node.name.value), "origin ref");
    });
}

void check_nodes(const mdx::Model& model, Findings& findings) {
    check_tree(model, findings);
    mdx::for_each_record(model, [&](const Subject& where, const auto& record) {
        Checker{model, where, findings}(record);
    });
    if (!has_origin(model)) {
        findings.add("no-origin", {}, "it has no attachment called \"Origin Ref\"");
    }
}

} // namespace diorama::warcraft
