// The two loops that pose a skeleton.
#pragma once

#include "animation/packed_clip.hpp"

namespace diorama::animation {

/// A moment of a clip.
struct Sampling {
    const PackedClip& clip;
    Time timeline{};
    Time clock{};                        ///< For the tracks that have a period. It is not negative.
    std::span<const Placing> faded_from; ///< By node; empty outside a cross-fade.
    float fade = 1;                      ///< How far the cross-fade has come.

    /// The nodes in the other slots have their parents' matrices.
    std::size_t moving_count() const {
        return faded_from.empty() ? clip.moving_count : faded_from.size();
    }
};

/// A block of nodes, each from its parent.
struct Locals {
    Placings placings;
    std::array<std::array<Row, 3>, 4> matrices; ///< By column and row.
};

struct Link {
    std::uint32_t node;
    std::uint32_t parent;
};

/// Fills those of the blocks from `first` up to `end`.
void sample_blocks(const Sampling& sampling, std::size_t first, std::size_t end, Locals* locals);

/// Multiplies each node's local matrix into its parent's matrix, in this order.
void chain_nodes(const Sampling& sampling, const Locals* locals, std::span<const Link> links,
                 std::span<glm::mat4> matrices);

} // namespace diorama::animation
