#include "core/workers.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <thread>
#include <vector>

namespace diorama::core {

/// ThreadSanitizer cannot see how the system's oneTBB orders its work, so it gets plain threads.
#ifdef DIORAMA_SANITIZES_THREADS
constexpr bool sanitizes_threads = true;
#else
constexpr bool sanitizes_threads = false;
#endif

struct Workers::Arena : tbb::task_arena {
    using task_arena::task_arena;
};

Workers::Workers(int threads) {
    // oneTBB prints a warning when it is asked for more threads than there are cores.
    const bool all =
        threads <= 0 || threads >= static_cast<int>(std::thread::hardware_concurrency());
    if (threads != 1) {
        arena_ = std::make_unique<Arena>(all ? int{tbb::task_arena::automatic} : threads);
    }
}

Workers::~Workers() = default;

std::size_t Workers::threads() const {
    return arena_ ? arena_->max_concurrency() : 1;
}

void Workers::for_each(std::size_t count, std::size_t grain,
                       const std::function<void(std::size_t)>& work) const {
    const auto run = [&](const tbb::blocked_range<std::size_t>& range) {
        for (std::size_t i = range.begin(); i < range.end(); ++i) {
            work(i);
        }
    };
    const tbb::blocked_range<std::size_t> all{0, count, grain};
    if (!arena_ || count <= grain) {
        run(all);
    } else if constexpr (sanitizes_threads) {
        std::vector<std::jthread> team;
        team.reserve(threads());
        for (std::size_t i = 0; i < threads(); ++i) {
            team.emplace_back(
                run, tbb::blocked_range{count * i / threads(), count * (i + 1) / threads()});
        }
    } else {
        arena_->execute([&] { tbb::parallel_for(all, run); });
    }
}

} // namespace diorama::core
