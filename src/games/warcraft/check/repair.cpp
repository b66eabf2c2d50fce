// The repairs that may change how a model plays.
#include "games/warcraft/check/check.hpp"
#include "games/warcraft/format/walk.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace diorama::warcraft {
namespace {

void mend_geoset_animations(mdx::Model& model, Findings& done) {
    std::vector<std::int32_t> new_ids;
    std::vector<mdx::GeosetAnimation> kept;
    for (mdx::GeosetAnimation& animation : model.geoset_animations) {
        if (indexes(animation.geoset, model.geosets)) {
            new_ids.push_back(static_cast<std::int32_t>(kept.size()));
            kept.push_back(std::move(animation));
        } else {
            done.add("geoset-id", mdx::subject("geoset animation", new_ids.size()), "removed it");
            new_ids.push_back(mdx::no_id);
        }
    }
    model.geoset_animations = std::move(kept);
    for (mdx::Bone& bone : model.bones) {
        const Subject where = mdx::subject("bone", &bone - model.bones.data(), &bone.node.name);
        if (bone.geoset_animation != mdx::no_id && !indexes(bone.geoset_animation, new_ids)) {
            done.add("geoset-animation-id", where, "it now names none");
        }
        bone.geoset_animation =
            indexes(bone.geoset_animation, new_ids) ? new_ids[bone.geoset_animation] : mdx::no_id;
        if (bone.geoset != mdx::no_id && !indexes(bone.geoset, model.geosets)) {
            bone.geoset = mdx::no_id;
            done.add("geoset-id", where, "it now names none");
        }
    }
}

void mend_surfaces(mdx::Model& model, Findings& done) {
    for (std::size_t i = 0; i < model.materials.size(); ++i) {
        for (mdx::Layer& layer : model.materials[i].layers) {
            if (layer.texture_animation != mdx::no_id &&
                !indexes(layer.texture_animation, model.texture_animations)) {
                layer.texture_animation = mdx::no_id;
                done.add("texture-animation-id", mdx::subject("material", i),
                         "its layer now names none");
            }
        }
    }
    for (std::size_t i = 0; i < model.geosets.size(); ++i) {
        std::size_t changed = 0;
        for (auto& [bones, weights] : model.geosets[i].skin) {
            if (const int sum = std::accumulate(weights.begin(), weights.end(), 0);
                sum != 0 && sum != UINT8_MAX) {
                std::ranges::transform(weights, weights.begin(),
                                       [sum](int weight) { return weight * UINT8_MAX / sum; });
                *std::ranges::max_element(weights) +=
                    UINT8_MAX - std::accumulate(weights.begin(), weights.end(), 0);
                ++changed;
            }
        }
        if (changed > 0) {
            done.add("skin-weights", mdx::subject("geoset", i),
                     fmt::format("scaled the weights of {} vertices", changed));
        }
    }
}

void mend_events(mdx::Model& model, Findings& done) {
    for (mdx::EventObject& event : model.events) {
        const Subject where = mdx::subject("event", &event - model.events.data(), &event.node.name);
        std::vector<std::int32_t>& times = event.times_ms;
        if (!std::ranges::is_sorted(times)) {
            std::ranges::sort(times);
            done.add("keys-unsorted", where, "sorted its keys");
        }
        if (const auto twice = std::ranges::unique(times); !twice.empty()) {
            times.erase(twice.begin(), twice.end());
            done.add("key-twice", where, "each key now stands once");
        }
        if (event.global_sequence != mdx::no_id &&
            !indexes(event.global_sequence, model.global_sequences_ms)) {
            event.global_sequence = mdx::no_id;
            done.add("global-sequence-id", where, "it now plays in the sequences");
        }
    }
}

/// It stays as a helper, since other nodes may hang on it.
template <class R>
bool demote(mdx::Model& model, std::vector<R>& list, const auto& is_broken, const char* code,
            const char* noun, Findings& done) {
    for (R& record : list) {
        if (is_broken(record)) {
            done.add(code, mdx::subject(noun, &record - list.data(), &record.node.name),
                     "it is now a helper");
            model.helpers.push_back(record.node);
            model.helpers.back().flags &= mdx::Node::is_bone - 1;
        }
    }
    return std::erase_if(list, is_broken) > 0;
}

void mend_nodes(mdx::Model& model, Findings& done) {
    std::set<std::int32_t> ids;
    std::size_t count = 0;
    mdx::for_each_node(model, [&](const Subject&, const mdx::Node& node) {
        ids.insert(node.object_id);
        ++count;
    });
    mdx::for_each_node(model, [&](const Subject& where, mdx::Node& node) {
        if (node.parent_id != mdx::no_id && !ids.contains(node.parent_id)) {
            node.parent_id = mdx::no_id;
            done.add("parent-id", where, "it now has no parent");
        }
    });
    bool moved = model.pivots.size() != count;
    if (moved) {
        done.add("pivot-count", {}, "there is now one pivot for each node");
    }
    moved |= demote(
        model, model.events, [](const mdx::EventObject& event) { return event.times_ms.empty(); },
        "event-without-keys", "event", done);
    moved |= demote(
        model, model.ribbon_emitters,
        [&](const mdx::RibbonEmitter& ribbon) {
            return !indexes(ribbon.material, model.materials);
        },
        "ribbon-material-id", "ribbon", done);
    if (!has_origin(model)) {
        model.attachments.push_back(
            {.node = {.name = {"Origin Ref"},
                      .object_id = mdx::no_id,
                      .flags = mdx::Node::is_attachment},
             .attachment_id = static_cast<std::uint32_t>(model.attachments.size())});
        done.add("no-origin", {}, "added \"Origin Ref\" at the origin");
        moved = true;
    }
    if (moved) {
        renumber(model, done);
    }
}

void grow(mdx::Extent& extent, const core::Bounds& box) {
    extent.minimum = glm::min(extent.minimum, box.low);
    extent.maximum = glm::max(extent.maximum, box.high);
    extent.radius = std::max(extent.radius, glm::distance(extent.minimum, extent.maximum) / 2);
}

void mend_extents(mdx::Model& model, const LoadContext& context, Findings& done) {
    const auto set_right = [&](mdx::Extent& extent, const Subject& where) {
        if (is_inverted(extent)) {
            // Editors mark "nothing here" with the largest numbers, the wrong way round.
            const bool is_mark = !std::isfinite(glm::distance(extent.minimum, extent.maximum));
            extent = is_mark ? mdx::Extent{}
                             : mdx::Extent{extent.radius, glm::min(extent.minimum, extent.maximum),
                                           glm::max(extent.minimum, extent.maximum)};
            done.add("extent-inverted", where,
                     is_mark ? "emptied its extent" : "swapped the ends of its extent");
        }
    };
    set_right(model.extent, {});
    for (mdx::Sequence& sequence : model.sequences) {
        set_right(sequence.extent,
                  mdx::subject("sequence", &sequence - model.sequences.data(), &sequence.name));
    }
    for (const auto& [index, box] : outgrown_extents(context)) {
        grow(model.sequences[index].extent, box);
        done.add("extent-too-small", mdx::subject("sequence", index, &model.sequences[index].name),
                 "grew its extent, which may make the model easier to select");
    }
    for (mdx::Geoset& geoset : model.geosets) {
        const Subject where = mdx::subject("geoset", &geoset - model.geosets.data());
        set_right(geoset.extent, where);
        for (mdx::Extent& extent : geoset.sequence_extents) {
            set_right(extent, where);
        }
        if (model.version == mdx::version::classic &&
            geoset.sequence_extents.size() != model.sequences.size()) {
            geoset.sequence_extents.resize(
                std::min(geoset.sequence_extents.size(), model.sequences.size()));
            while (geoset.sequence_extents.size() < model.sequences.size()) {
                geoset.sequence_extents.push_back(
                    model.sequences[geoset.sequence_extents.size()].extent);
            }
            done.add("extent-count", where, "it now has one for each sequence");
        }
    }
}

} // namespace

void renumber(mdx::Model& model, Findings& done) {
    std::map<std::int32_t, std::int32_t> new_ids;
    std::vector<glm::vec3> pivots;
    std::vector<mdx::BindPose> poses;
    mdx::for_each_node(model, [&](const Subject&, mdx::Node& node) {
        const std::int32_t old =
            std::exchange(node.object_id, static_cast<std::int32_t>(pivots.size()));
        new_ids.emplace(old, node.object_id);
        pivots.push_back(indexes(old, model.pivots) ? model.pivots[old] : glm::vec3{0});
        poses.push_back(indexes(old, model.bind_poses)
                            ? model.bind_poses[old]
                            : mdx::BindPose{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, pivots.back()}});
    });
    if (const auto moved = std::ranges::count_if(
            new_ids,
            [](const auto& one) { return one.first != one.second && one.first != mdx::no_id; });
        moved > 0) {
        done.add("pivot-count", {},
                 fmt::format("gave {} nodes new ids, which are their places in the file", moved));
    }
    const auto renamed = [&](std::int32_t id) {
        return id != mdx::no_id && new_ids.contains(id) ? new_ids[id] : id;
    };
    mdx::for_each_node(
        model, [&](const Subject&, mdx::Node& node) { node.parent_id = renamed(node.parent_id); });
    for (mdx::Geoset& geoset : model.geosets) {
        std::ranges::transform(geoset.group_nodes, geoset.group_nodes.begin(), renamed);
        for (mdx::SkinWeights& vertex : geoset.skin) {
            std::ranges::transform(vertex.bones, vertex.bones.begin(), renamed);
        }
    }
    model.pivots = std::move(pivots);
    if (!model.bind_poses.empty()) {
        const auto cameras = std::span{model.bind_poses}.last(
            std::min(model.cameras.size(), model.bind_poses.size()));
        poses.insert(poses.end(), cameras.begin(), cameras.end());
        model.bind_poses = std::move(poses);
    }
}

void mend_records(mdx::Model& model, Findings& done) {
    if (std::exchange(model.wrong_version, std::nullopt)) {
        done.add("wrong-version", {}, "it now says " + std::to_string(model.version));
    }
    mend_tracks(model, done);
    mend_geoset_animations(model, done);
    mend_surfaces(model, done);
    mend_events(model, done);
    mend_nodes(model, done);
}

void mend(mdx::Model& model, const LoadContext& context, Findings& done) {
    mend_records(model, done);
    mend_extents(model, context, done);
}

} // namespace diorama::warcraft
