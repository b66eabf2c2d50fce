#include "cli/batch/pool.hpp"

#include "core/diagnostics.hpp"
#include "core/try.hpp"
#include "platform/child.hpp"

#include <array>
#include <bit>
#include <list>

namespace diorama::batch {
namespace {

using Clock = std::chrono::steady_clock;
/// A task is sent after its size. An answer is a line, and an empty line is a sign of progress.
using SizeBytes = std::array<std::uint8_t, sizeof(std::size_t)>;

constexpr std::chrono::milliseconds look_every{20};

class Worker {
public:
    Result<> start(const std::vector<std::string>& arguments) {
        if (const std::error_code cause = process_.start(arguments)) {
            return core::machine_error(
                "no-worker", {}, "no worker can be started: " + cause.message(),
                cause == std::errc::resource_unavailable_try_again ? "lower --threads" : "");
        }
        return {};
    }

    const platform::Channel& channel() const { return process_.channel(); }
    std::size_t job() const { return job_; }
    /// Until it is, it is still mounting the layers, and no job is to blame for its time or its
    /// end.
    bool is_ready() const { return is_ready_; }

    /// If it has died meanwhile, `look` finds that out.
    void give(std::size_t job, const std::string& task) {
        job_ = job;
        heard_ = Clock::now();
        channel().send(std::bit_cast<SizeBytes>(task.size()));
        channel().send(core::as_bytes(task));
    }

    std::optional<Ending> look(const PoolLimits& limits) {
        const std::size_t known = text_.size();
        const bool closed = !channel().receive_waiting(text_);
        is_ready_ = is_ready_ || text_.size() > known;
        heard_ = text_.size() > known || !is_ready_ ? Clock::now() : heard_;
        text_.erase(0, text_.find_first_not_of('\n'));
        if (text_.ends_with('\n')) {
            text_.pop_back();
            return Ending{Ending::Kind::answered, std::exchange(text_, {})};
        }
        const bool late = Clock::now() - heard_ > limits.time;
        if (!closed && !late && !is_too_large(limits)) {
            return std::nullopt;
        }
        return Ending{closed ? Ending::Kind::crashed
                      : late ? Ending::Kind::timeout
                             : Ending::Kind::memory,
                      process_.stop()};
    }

private:
    /// Asking is dear, and the pool wakes at each sign from any of its workers.
    bool is_too_large(const PoolLimits& limits) {
        if (Clock::now() - weighed_ < look_every) {
            return false;
        }
        weighed_ = Clock::now();
        return process_.resident_bytes() > limits.resident_bytes;
    }

    platform::WorkerProcess process_;
    std::size_t job_ = 0;
    bool is_ready_ = false;
    Clock::time_point heard_;
    Clock::time_point weighed_;
    std::string text_;
};

} // namespace

Result<> serve_pool(const Work& work) {
    platform::Channel channel;
    if (const std::error_code cause = platform::WorkerProcess::join_parent(channel)) {
        return core::caller_error("no-batch", {},
                                  "only a batch can start a worker: " + cause.message());
    }
    const auto progress = [&channel] { channel.send(core::as_bytes("\n")); };
    progress(); // Says that it is ready.
    for (SizeBytes size{}; channel.receive(size);) {
        core::Bytes task(std::bit_cast<std::size_t>(size));
        if (!channel.receive(task) ||
            !channel.send(core::as_bytes(work(core::as_text(task), progress) + '\n'))) {
            break;
        }
    }
    return {};
}

Result<> run_pool(Tasks tasks, const PoolLimits& limits,
                  const std::vector<std::string>& arguments) {
    std::span<const std::size_t>& jobs = tasks.jobs;
    std::list<Worker> workers; // Each has a job.
    const auto give_next = [&](Worker& worker) {
        worker.give(jobs.front(), tasks.task_of(jobs.front()));
        jobs = jobs.subspan(1);
    };
    while (!jobs.empty() || !workers.empty()) {
        while (!jobs.empty() && workers.size() < limits.workers) {
            DIORAMA_TRY(workers.emplace_back().start(arguments));
            give_next(workers.back());
        }
        std::vector<const platform::Channel*> channels;
        channels.reserve(workers.size());
        for (const Worker& worker : workers) {
            channels.push_back(&worker.channel());
        }
        platform::Channel::wait_for_any(channels, look_every);

        for (auto worker = workers.begin(); worker != workers.end();) {
            const std::optional<Ending> ending = worker->look(limits);
            if (ending && ending->kind == Ending::Kind::crashed && !worker->is_ready()) {
                return core::machine_error("no-worker", {},
                                           "a worker ended as it started: " + ending->text);
            }
            DIORAMA_TRY(ending ? tasks.done(worker->job(), *ending) : Result<>{});
            if (ending && (ending->kind != Ending::Kind::answered || jobs.empty())) {
                worker = workers.erase(worker);
                continue;
            }
            if (ending) {
                give_next(*worker);
            }
            ++worker;
        }
    }
    return {};
}

} // namespace diorama::batch
