#include "games/wow/bake/job.hpp"

#include <atomic>

namespace diorama::wow::bake {

Effort effort_for(BakeQuality quality) {
    constexpr std::array<Effort, 3> efforts{{{1e5F, 8, 16}, {4e5F, 16, 32}, {12e5F, 32, 64}}};
    return efforts.at(static_cast<std::size_t>(quality));
}

Job::Job(const Scene& building, const BakeLighting& choices, float size,
         const core::Workers& threads, const BakeObserver& observer)
    : scene{building}, settings{choices}, effort{effort_for(choices.quality)}, texel_size{size},
      workers{threads}, tracer{building, observer.log}, observer_{observer} {}

void Job::for_each(std::size_t count, float done,
                   const std::function<void(std::size_t, Rays&)>& work) {
    constexpr std::size_t blocks_a_report = 1024;
    constexpr std::size_t blocks_a_logged_one = 16;
    const std::size_t block_size = std::clamp<std::size_t>(count / blocks_a_report, 1, 64);
    const std::size_t blocks = (count + block_size - 1) / block_size;
    std::atomic<bool> stopped = false;
    for (std::size_t first = 0; first < blocks; first += blocks_a_report) {
        const std::size_t last = std::min(first + blocks_a_report, blocks);
        workers.for_each(last - first, 1, [&](std::size_t offset) {
            if (stopped || observer_.wants_stop()) {
                stopped = true;
                return;
            }
            const std::size_t start = (first + offset) * block_size;
            Rays rays{tracer, offset % blocks_a_logged_one == blocks_a_logged_one / 2};
            for (std::size_t i = start; i < std::min(start + block_size, count); ++i) {
                work(i, rays);
            }
        });
        if (stopped) {
            throw Stopped{};
        }
        observer_.progress(
            std::lerp(done_, done, static_cast<float>(last) / static_cast<float>(blocks)));
    }
    done_ = done;
}

} // namespace diorama::wow::bake
