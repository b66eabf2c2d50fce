#include "games/warcraft/play/skeleton.hpp"

#include "asset/axes.hpp"
#include "core/text.hpp"
#include "games/warcraft/format/walk.hpp"
#include "games/warcraft/play/load_context.hpp"
#include "games/warcraft/play/packing.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::warcraft {
namespace {

using namespace asset::axes;
using Flags = mdx::Node;

constexpr std::uint32_t turning_flags = Flags::billboard | Flags::billboard_lock_x |
                                        Flags::billboard_lock_y | Flags::billboard_lock_z |
                                        Flags::camera_anchored;
constexpr std::uint32_t all_special_flags =
    Flags::own_translation | Flags::own_scale | Flags::own_rotation | turning_flags;

static_assert(Flags::billboard == billboard_bit && Flags::billboard_lock_z == 8 * billboard_bit);

/// A node that refuses part of its parent's transform, or turns to the camera.
glm::mat4 special_matrix(std::uint32_t flags, const Placing& own, glm::vec3 pivot,
                         const glm::mat4& parent, glm::vec3 parent_pivot,
                         const frame::Viewpoint* viewpoint) {
    const bool own_translation = (flags & Flags::own_translation) != 0;
    const bool own_rotation = (flags & Flags::own_rotation) != 0;
    const bool own_scale = (flags & Flags::own_scale) != 0;
    const glm::mat3 rotation = rotation_matrix(own.rotation);

    glm::mat3 axes{parent};
    axes = own_rotation ? scaled(glm::mat3{1}, lengths(axes)) : axes;
    glm::vec3 origin = core::transform_point(parent, pivot + own.translation);
    if (own_translation) {
        axes = own_scale ? normalized(axes) : axes;
        origin = axes * (pivot + own.translation);
    }
    axes = axes * rotation;
    if (own_scale && !own_translation) {
        // Refusing both rotation and scale also loses the node's own rotation, as in the game.
        axes = own_rotation ? glm::mat3{1} : normalized(axes);
    }

    if (viewpoint != nullptr) {
        axes = billboarded(billboard_of(flags), axes, rotation, *viewpoint);
        if (billboard_of(flags) == Billboard::about_x) {
            axes[2] = -axes[2]; // The game mirrors these.
        }
        if ((flags & Flags::camera_anchored) != 0) {
            const glm::vec3 anchor = core::transform_point(parent, parent_pivot);
            origin = anchor + core::unit_or(viewpoint->eye - anchor, viewpoint->back) *
                                  glm::distance(origin, anchor);
        }
    }
    return about_pivot(scaled(axes, own.scale), origin, pivot);
}

glm::vec3 pivot_of(const mdx::Node& record, const LoadContext& context) {
    const std::vector<glm::vec3>& pivots = context.records.pivots;
    if (indexes(record.object_id, pivots) && core::is_finite(pivots[record.object_id])) {
        return pivots[record.object_id];
    }
    context.warn("bad-pivot",
                 fmt::format("node \"{}\" has no usable pivot point; it turns about the origin",
                             core::to_utf8(record.name.value)));
    return glm::vec3{0};
}

} // namespace

std::vector<const mdx::Node*> all_nodes(const mdx::Model& records) {
    std::vector<const mdx::Node*> nodes;
    mdx::for_each_list(records, [&](core::Tag, const auto& list, std::uint32_t) {
        for (const auto& record : list) {
            if (const mdx::Node* node = mdx::node_in(record)) {
                nodes.push_back(node);
            }
        }
    });
    return nodes;
}

Skeleton::Skeleton(const LoadContext& context) : clips_(context.records.sequences.size()) {
    const std::vector<const mdx::Node*> records = all_nodes(context.records);
    std::map<std::int32_t, const mdx::Node*> record_by_id;
    for (const mdx::Node* record : records) {
        if (record->object_id != mdx::no_id &&
            !record_by_id.emplace(record->object_id, record).second) {
            context.warn(
                "repeated-object-id",
                fmt::format("two nodes have object id {}; the first counts", record->object_id));
        }
    }
    const auto parent_of = [&](const mdx::Node& record) {
        const auto found = record_by_id.find(record.parent_id);
        return found == record_by_id.end() ? nullptr : found->second;
    };

    // Climb from each node to one that is placed, then place the chain from the top down.
    nodes_.reserve(records.size());
    std::vector<const mdx::Node*> chain;
    for (const mdx::Node* record : records) {
        const mdx::Node* above = record;
        for (; above != nullptr && by_record_.emplace(above, no_parent).second;
             above = parent_of(*above)) {
            chain.push_back(above);
        }
        // A cycle ends at a node that is seen but not placed, which makes the chain's top a root.
        auto parent = static_cast<std::uint32_t>(above ? by_record_[above] : no_parent);
        for (; !chain.empty(); chain.pop_back()) {
            const mdx::Node& next = *chain.back();
            if (parent == no_parent && next.parent_id != mdx::no_id) {
                context.warn("bad-parent",
                             fmt::format("the parent of node \"{}\" is missing or is its own "
                                         "descendant; it is played as a root",
                                         core::to_utf8(next.name.value)));
            }
            nodes_.push_back({parent, next.flags & all_special_flags, pivot_of(next, context),
                              next.object_id, TransformCurves{next.tracks, context}});
            parent = static_cast<std::uint32_t>(nodes_.size() - 1);
            by_record_[&next] = parent;
            names_.push_back(core::to_utf8(next.name.value));
        }
    }
    for (const auto& [id, record] : record_by_id) {
        by_object_id_[id] = by_record_[record];
    }
    std::vector<animation::Node> tree;
    for (const Node& node : nodes_) {
        if ((node.special_flags & turning_flags) != 0 ||
            std::ranges::binary_search(turning_nodes_, node.parent)) {
            turning_nodes_.push_back(tree.size());
        }
        tree.push_back({node.parent, node.pivot, node.special_flags != 0});
    }
    hierarchy_ = animation::Hierarchy{std::move(tree)};
}

std::optional<std::size_t> Skeleton::find(std::int32_t object_id) const {
    const auto found = by_object_id_.find(object_id);
    return found == by_object_id_.end() ? std::nullopt : std::optional{found->second};
}

Placing Skeleton::placing(std::size_t node, const Posing& posing) const {
    const Placing now = nodes_[node].curves.at(posing.moment);
    if (posing.faded_from.empty()) {
        return now;
    }
    const Placing& from = posing.faded_from[node];
    return {glm::mix(from.translation, now.translation, posing.fade),
            slerp(from.rotation, now.rotation, posing.fade),
            glm::mix(from.scale, now.scale, posing.fade)};
}

glm::mat4 Skeleton::matrix(std::size_t node, const glm::mat4& parent, const Placing& own,
                           const frame::Viewpoint* viewpoint) const {
    const Node& self = nodes_[node];
    if (self.special_flags != 0) {
        const glm::vec3 parent_pivot =
            self.parent == no_parent ? glm::vec3{0} : nodes_[self.parent].pivot;
        return special_matrix(self.special_flags, own, self.pivot, parent, parent_pivot, viewpoint);
    }
    const glm::mat3 axes = scaled(rotation_matrix(own.rotation), own.scale);
    const auto turned = [&](glm::vec3 v) {
        return parent[0] * v.x + parent[1] * v.y + parent[2] * v.z;
    };
    return {turned(axes[0]), turned(axes[1]), turned(axes[2]),
            turned(self.pivot + own.translation - axes * self.pivot) + parent[3]};
}

std::optional<animation::Sampling> Skeleton::sampling_of(const Posing& posing) const {
    const auto& [sequence, timeline, clock] = posing.moment;
    if (sequence < 0) {
        return std::nullopt;
    }
    LazyClip& lazy = clips_[sequence];
    if (!lazy.is_made.load(std::memory_order_acquire)) {
        std::call_once(lazy.once, [&] {
            std::vector<const TransformCurves*> curves(nodes_.size());
            std::ranges::transform(nodes_, curves.begin(),
                                   [](const Node& node) { return &node.curves; });
            lazy.clip = pack_sequence(hierarchy_.nodes(), curves, posing.moment.sequence);
            lazy.is_made.store(true, std::memory_order_release);
        });
    }
    if (!lazy.clip) {
        return std::nullopt;
    }
    return animation::Sampling{*lazy.clip, timeline, clock, posing.faded_from, posing.fade};
}

void Skeleton::pose(const Posing& posing, std::span<glm::mat4> matrices) const {
    if (const std::optional<animation::Sampling> sampling = sampling_of(posing)) {
        hierarchy_.pose(*sampling, matrices, [&](const auto&... of_node) {
            return matrix(of_node..., posing.viewpoint);
        });
    } else {
        pose_plainly(posing, matrices);
    }
}

glm::mat4 Skeleton::plain_matrix(std::size_t node, std::span<const glm::mat4> matrices,
                                 const Posing& posing) const {
    const std::uint32_t parent = nodes_[node].parent;
    return matrix(node, parent == no_parent ? glm::mat4{1} : matrices[parent],
                  placing(node, posing), posing.viewpoint);
}

void Skeleton::turn_to_viewpoint(const Posing& posing, std::span<glm::mat4> matrices) const {
    for (const std::size_t node : turning_nodes_) {
        matrices[node] = plain_matrix(node, matrices, posing);
    }
}

void Skeleton::pose_plainly(const Posing& posing, std::span<glm::mat4> matrices) const {
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
        matrices[node] = plain_matrix(node, matrices, posing);
    }
}

glm::mat4 Skeleton::frame(std::size_t node, std::span<const glm::mat4> matrices) const {
    glm::mat4 result = matrices[node];
    result[3] = result * glm::vec4{nodes_[node].pivot, 1};
    return result;
}

glm::mat4 Skeleton::frame(std::size_t node, const Posing& posing) const {
    glm::mat4 result{1};
    if (const std::optional<animation::Sampling> sampling = sampling_of(posing)) {
        result = hierarchy_.matrix(node, *sampling, [&](const auto&... of_node) {
            return matrix(of_node..., posing.viewpoint);
        });
    } else {
        std::vector<std::size_t> chain;
        for (std::size_t above = node; above != no_parent; above = nodes_[above].parent) {
            chain.push_back(above);
        }
        for (; !chain.empty(); chain.pop_back()) {
            result = matrix(chain.back(), result, placing(chain.back(), posing), posing.viewpoint);
        }
    }
    result[3] = result * glm::vec4{nodes_[node].pivot, 1};
    return result;
}

} // namespace diorama::warcraft
