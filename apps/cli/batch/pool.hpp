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

struct Tasks {
    std::span<const std::size_t> jobs;
    /// What a worker is told of a job.
    std::function<std::string(std::size_t job)> task_of;
    /// An error from it stops all work.
    std::function<Result<>(std::size_t job, const Ending&)> done;
};

/// Each worker is this program with these arguments, which must lead it to `serve_pool`.
Result<> run_pool(Tasks tasks, const PoolLimits& limits, const std::vector<std::string>& arguments);

/// It gives one line for a task, and may call `progress` to gain time.
using Work =
    std::function<std::string(std::string_view task, const std::function<void()>& progress)>;

/// In a worker. It returns when the pool has no more tasks.
Result<> serve_pool(const Work& work);

} // namespace diorama::batch
