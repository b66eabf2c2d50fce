// Workers for a build without oneTBB. Each loop starts its own threads.
#include "core/workers.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace diorama::core {

struct Workers::Team {
    std::size_t size = 1;
};

Workers::Workers(int threads) : team_{std::make_unique<Team>()} {
    const std::size_t cores = std::max(std::thread::hardware_concurrency(), 1U);
    team_->size = threads > 0 ? std::min<std::size_t>(threads, cores) : cores;
}

Workers::~Workers() = default;

std::size_t Workers::threads() const {
    return team_->size;
}

void Workers::for_each(std::size_t count, std::size_t grain,
                       const std::function<void(std::size_t)>& work) const {
    // A loop within a loop stays on its thread, or the threads would multiply.
    thread_local bool is_helper = false;
    std::atomic<std::size_t> next = 0;
    const auto take_batches = [&] {
        for (std::size_t first = next.fetch_add(grain); first < count;
             first = next.fetch_add(grain)) {
            for (std::size_t i = first; i < std::min(first + grain, count); ++i) {
                work(i);
            }
        }
    };
    std::vector<std::future<void>> helpers;
    for (std::size_t i = 1; !is_helper && i < threads() && i * grain < count; ++i) {
        helpers.push_back(std::async(std::launch::async, [&] {
            is_helper = true;
            take_batches();
        }));
    }
    take_batches();
    std::ranges::for_each(helpers, &std::future<void>::get);
}

} // namespace diorama::core
