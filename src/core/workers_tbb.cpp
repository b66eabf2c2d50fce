// Workers on oneTBB.
#include "core/workers.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <thread>

namespace diorama::core {

struct Workers::Team : tbb::task_arena {
    using task_arena::task_arena;
};

Workers::Workers(int threads) {
    // oneTBB prints a warning when it is asked for more threads than there are cores.
    const bool all =
        threads <= 0 || threads >= static_cast<int>(std::thread::hardware_concurrency());
    if (threads != 1) {
        team_ = std::make_unique<Team>(all ? int{tbb::task_arena::automatic} : threads);
    }
}

Workers::~Workers() = default;

std::size_t Workers::threads() const {
    return team_ ? team_->max_concurrency() : 1;
}

void Workers::for_each(std::size_t count, std::size_t grain,
                       const std::function<void(std::size_t)>& work) const {
    const auto run = [&](const tbb::blocked_range<std::size_t>& range) {
        for (std::size_t i = range.begin(); i < range.end(); ++i) {
            work(i);
        }
    };
    const tbb::blocked_range<std::size_t> all{0, count, grain};
    if (!team_ || count <= grain) {
        run(all);
    } else {
        team_->execute([&] { tbb::parallel_for(all, run); });
    }
}

} // namespace diorama::core
