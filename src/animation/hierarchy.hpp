// A tree of nodes that turn about their pivots, which packed clips pose.
#pragma once

#include "animation/kernels.hpp"

namespace diorama::animation {

/// A node's matrix takes rest positions to posed ones. That of a special node, such as a billboard,
/// is left to its game: to `special(node, parent_matrix, placing)`.
class Hierarchy {
public:
    explicit Hierarchy(std::vector<Node> nodes = {});

    std::span<const Node> nodes() const { return nodes_; }

    /// Fills one matrix for each node.
    void pose(const Sampling& sampling, std::span<glm::mat4> matrices, const auto& special) const {
        Locals* locals = scratch();
        sample_blocks(sampling, 0, blocks_for(sampling.moving_count()), locals);
        for (const auto& [ordinary, specials] : generations_) {
            chain_nodes(sampling, locals, ordinary, matrices);
            for (const auto [node, parent] : specials) {
                matrices[node] = special(node, parent == no_parent ? identity : matrices[parent],
                                         placing_in(locals, sampling.clip.slots[node]));
            }
        }
    }

    /// One node's, sampling only the blocks that its own chain of parents runs through.
    glm::mat4 matrix(std::size_t node, const Sampling& sampling, const auto& special) const {
        Locals* locals = scratch();
        glm::mat4 result = identity;
        for (const std::uint32_t link : sample_chain(node, sampling, locals)) {
            const std::size_t slot = sampling.clip.slots[link];
            result = nodes_[link].is_special ? special(link, result, placing_in(locals, slot))
                                             : child_of(result, locals, slot);
        }
        return result;
    }

    /// Fills one placing for each node: what a cross-fade starts from.
    void place(const Sampling& sampling, std::span<Placing> placings) const;

private:
    /// Nodes whose parents are all done before them, or among the ordinary ones. Those are in order
    /// of depth, so that one product need not wait for the last.
    struct Generation {
        std::vector<Link> ordinary;
        std::vector<Link> specials;
    };

    static constexpr glm::mat4 identity{1};

    static Placing placing_in(const Locals* locals, std::size_t slot) {
        return locals[slot / block_size].placings.at(slot % block_size);
    }
    static glm::mat4 child_of(const glm::mat4& parent, const Locals* locals, std::size_t slot);

    /// What these two give holds until the thread's next call.
    Locals* scratch() const;
    /// Those of them that move, from the root down.
    std::span<const std::uint32_t> sample_chain(std::size_t node, const Sampling& sampling,
                                                Locals* locals) const;

    std::vector<Node> nodes_;
    std::vector<Generation> generations_;
};

} // namespace diorama::animation
