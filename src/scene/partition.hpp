// Sharing a scene's nodes out among threads.
#pragma once

#include "core/prefetch.hpp"
#include "core/workers.hpp"
#include "scene/scene.hpp"

#include <algorithm>

namespace diorama::scene {

/// How much of an Instance is worth prefetching.
constexpr std::size_t usual_instance_bytes = 256;

/// One run of indices for each thread, so that from frame to frame a node stays in one cache.
class Partition {
public:
    Partition(std::size_t items, const core::Workers& workers)
        : items_{items}, workers_{workers},
          count_{items < 2 * least ? 1 : std::min(workers.threads(), items / least)} {}

    std::size_t count() const { return count_; }
    std::size_t begin(std::size_t share) const { return share * items_ / count_; }
    std::size_t end(std::size_t share) const { return begin(share + 1); }

    /// By reference, a std::function allocates nothing.
    void run(const auto& work) const { workers_.for_each(count_, 1, std::cref(work)); }

private:
    /// Fewer are not worth a thread.
    static constexpr std::size_t least = 64;

    std::size_t items_;
    const core::Workers& workers_;
    std::size_t count_;
};

/// Calls `visit(index, node)` for each, side by side.
void for_each_node(const std::deque<SceneNode*>& nodes, const core::Workers& workers,
                   const auto& visit) {
    const Partition partition{nodes.size(), workers};
    partition.run([&](std::size_t share) {
        for (std::size_t i = partition.begin(share), end = partition.end(share); i < end; ++i) {
            core::prefetch(nodes[std::min(i + 8, end - 1)], sizeof(SceneNode));
            core::prefetch(nodes[std::min(i + 4, end - 1)]->instance.get(), usual_instance_bytes);
            visit(i, *nodes[i]);
        }
    });
}

} // namespace diorama::scene
