// Long-lived worker processes under limits of time and memory. One that dies is replaced.
#pragma once

#include "diorama/result.hpp"

#include <chrono>
#include <functional>
#include <span>

namespace diorama::batch {

struct PoolLimits {
    std::size_t workers = 1;
    std::chrono::duration<double> time{}; ///< Between a worker's signs of progress.
    std::size_t resident_bytes = 0;
};

struct Ending {
    enum class Kind { answered, crashed, timeout, memory };

    Kind kind = Kind::answered;
    std::string text; ///< The answer, or how it crashed.
};

/// Runs in a worker, and gives one line. It may call `progress` to gain time.
using Work = std::function<std::string(std::size_t job, const std::function<void()>& progress)>;

/// `done` runs in this process. An error from it stops all work.
Result<> run_pool(std::span<const std::size_t> jobs, const PoolLimits& limits, const Work& work,
                  const std::function<Result<>(std::size_t job, const Ending&)>& done);

} // namespace diorama::batch
