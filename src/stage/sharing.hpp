// Sharing a scene's actors out among threads.
#pragma once

#include "core/prefetch.hpp"
#include "core/workers.hpp"
#include "stage/scene.hpp"

#include <algorithm>

namespace diorama::stage {

/// How much of an Instance is worth prefetching.
constexpr std::size_t usual_instance_bytes = 256;

/// One run of indices for each thread, so that from frame to frame an actor stays in one cache.
class Shares {
public:
    Shares(std::size_t items, const core::Workers& workers)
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

/// Calls `visit(index, actor)` for each, side by side.
void for_each_actor(const std::deque<Actor*>& actors, const core::Workers& workers,
                    const auto& visit) {
    const Shares shares{actors.size(), workers};
    shares.run([&](std::size_t share) {
        for (std::size_t i = shares.begin(share), end = shares.end(share); i < end; ++i) {
            core::prefetch(actors[std::min(i + 8, end - 1)], sizeof(Actor));
            core::prefetch(actors[std::min(i + 4, end - 1)]->instance.get(), usual_instance_bytes);
            visit(i, *actors[i]);
        }
    });
}

} // namespace diorama::stage
