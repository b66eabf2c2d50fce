// A model's nodes, parents first, and their transforms at any moment.
#pragma once

#include "animation/hierarchy.hpp"
#include "asset/instance.hpp"
#include "games/warcraft/play/curve.hpp"

#include <atomic>
#include <map>
#include <mutex>

namespace diorama::warcraft {

/// All that a pose depends on.
struct Posing {
    Moment moment;
    std::span<const Placing> faded_from;         ///< By node; empty outside a cross-fade.
    float fade = 1;                              ///< How far the cross-fade has come.
    const frame::Viewpoint* viewpoint = nullptr; ///< In the model's space.
};

/// A node's "matrix" takes rest positions to posed ones, and skins vertices. Its "frame" has the
/// same axes, and its origin at the posed pivot.
class Skeleton {
public:
    explicit Skeleton(const LoadContext& context);

    std::size_t size() const { return nodes_.size(); }
    /// Whether any node turns to the camera.
    bool has_turning_nodes() const { return !turning_nodes_.empty(); }
    std::int32_t object_id(std::size_t node) const { return nodes_[node].object_id; }
    const std::string& name(std::size_t node) const { return names_[node]; }
    const TransformCurves& curves(std::size_t node) const { return nodes_[node].curves; }
    std::uint32_t special_flags(std::size_t node) const { return nodes_[node].special_flags; }
    glm::vec3 pivot(std::size_t node) const { return nodes_[node].pivot; }
    std::optional<std::size_t> parent(std::size_t node) const {
        return nodes_[node].parent == no_parent ? std::nullopt : std::optional{nodes_[node].parent};
    }
    std::optional<std::size_t> find(std::int32_t object_id) const;
    /// Only while the records that it was built from are alive.
    std::size_t index_of(const mdx::Node& record) const { return by_record_.at(&record); }

    /// Relative to its parent, before billboarding.
    Placing placing(std::size_t node, const Posing& posing) const;

    /// Fills one matrix per node.
    void pose(const Posing& posing, std::span<glm::mat4> matrices) const;
    /// Redoes, in a finished pose, the nodes that depend on where it is seen from.
    void turn_to_viewpoint(const Posing& posing, std::span<glm::mat4> matrices) const;
    /// The same as `pose`, node by node. It serves the rest pose, and is the reference for `pose`.
    void pose_plainly(const Posing& posing, std::span<glm::mat4> matrices) const;
    glm::mat4 frame(std::size_t node, std::span<const glm::mat4> matrices) const;

    /// One node's frame, sampling only its own chain of parents.
    glm::mat4 frame(std::size_t node, const Posing& posing) const;

private:
    static constexpr std::uint32_t no_parent = animation::no_parent;

    struct Node {
        std::uint32_t parent;
        std::uint32_t special_flags; ///< Inheritance and billboards; zero on the fast path.
        glm::vec3 pivot;
        std::int32_t object_id;
        TransformCurves curves;
    };

    glm::mat4 matrix(std::size_t node, const glm::mat4& parent, const Placing& own,
                     const frame::Viewpoint* viewpoint) const;
    /// From its own curves, and its parent's matrix among these.
    glm::mat4 plain_matrix(std::size_t node, std::span<const glm::mat4> matrices,
                           const Posing& posing) const;

    /// Each sequence's is made when it is first played.
    struct LazyClip {
        std::atomic<bool> is_made; ///< It is quicker to ask than `once`.
        std::once_flag once;
        std::optional<animation::PackedClip> clip;
    };
    /// None in the rest pose, and for a sequence that cannot be packed.
    std::optional<animation::Sampling> sampling_of(const Posing& posing) const;

    std::vector<Node> nodes_;
    animation::Hierarchy hierarchy_;
    std::vector<std::string> names_;
    std::vector<std::size_t> turning_nodes_; ///< Billboards, and all that hangs on them.
    mutable std::vector<LazyClip> clips_;
    std::map<std::int32_t, std::size_t> by_object_id_;
    std::map<const mdx::Node*, std::size_t> by_record_;
};

/// Every node record, in the order in which the game numbers them.
std::vector<const mdx::Node*> all_nodes(const mdx::Model& records);

} // namespace diorama::warcraft
