#include "animation/hierarchy.hpp"

#include <utility>

namespace diorama::animation {

Hierarchy::Hierarchy(std::vector<Node> nodes) : nodes_{std::move(nodes)} {
    std::vector<std::size_t> depths;
    std::vector<std::size_t> generations_below; // That of each node's children.
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
        const auto& [parent, pivot, is_special] = nodes_[i];
        const std::size_t own = parent == no_parent ? 0 : generations_below[parent];
        depths.push_back(parent == no_parent ? 0 : depths[parent] + 1);
        generations_below.push_back(is_special ? own + 1 : own);
        generations_.resize(std::max(generations_.size(), own + 1));
        (is_special ? generations_[own].specials : generations_[own].ordinary)
            .push_back({i, parent});
    }
    for (Generation& generation : generations_) {
        std::ranges::stable_sort(generation.ordinary, {},
                                 [&](const Link& link) { return depths[link.node]; });
    }
}

void Hierarchy::place(const Sampling& sampling, std::span<Placing> placings) const {
    Locals* locals = scratch();
    sample_blocks(sampling, 0, blocks_for(nodes_.size()), locals);
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
        placings[node] = placing_in(locals, sampling.clip.slots[node]);
    }
}

glm::mat4 Hierarchy::child_of(const glm::mat4& parent, const Locals* locals, std::size_t slot) {
    const std::size_t lane = slot % block_size;
    const auto turned = [&](std::size_t column) {
        const auto& [x, y, z] = locals[slot / block_size].matrices[column];
        return parent[0] * x[lane] + parent[1] * y[lane] + parent[2] * z[lane];
    };
    return {turned(0), turned(1), turned(2), turned(3) + parent[3]};
}

Locals* Hierarchy::scratch() const {
    thread_local std::vector<Locals> locals;
    locals.resize(std::max(locals.size(), blocks_for(nodes_.size())));
    return locals.data();
}

std::span<const std::uint32_t> Hierarchy::sample_chain(std::size_t node, const Sampling& sampling,
                                                       Locals* locals) const {
    thread_local std::vector<std::uint32_t> chain;
    chain.clear();
    std::uint64_t sampled = 0;
    for (auto link = static_cast<std::uint32_t>(node); link != no_parent;
         link = nodes_[link].parent) {
        const std::size_t slot = sampling.clip.slots[link];
        if (slot >= sampling.moving_count()) {
            continue;
        }
        // The blocks past the word's bits are sampled again for each of their nodes.
        const std::size_t block = slot / block_size;
        const std::uint64_t bit = block < 64 ? std::uint64_t{1} << block : 0;
        if ((std::exchange(sampled, sampled | bit) & bit) == 0) {
            sample_blocks(sampling, block, block + 1, locals);
        }
        chain.push_back(link);
    }
    std::ranges::reverse(chain);
    return chain;
}

} // namespace diorama::animation
