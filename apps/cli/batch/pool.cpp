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
using JobBytes = std::array<std::uint8_t, sizeof(std::size_t)>;

constexpr std::chrono::milliseconds look_every{20};

/// An empty line is a sign of progress.
void serve(const Work& work, const platform::Channel& channel) {
    const auto progress = [&channel] { channel.send(core::as_bytes("\n")); };
    JobBytes job{};
    while (channel.receive(job) &&
           channel.send(core::as_bytes(work(std::bit_cast<std::size_t>(job), progress) + '\n'))) {
    }
}

class Worker {
public:
    Result<> start(const Work& work) {
        if (const std::error_code cause = process_.start(std::bind_front(serve, std::cref(work)))) {
            return core::machine_error(
                "no-worker", {}, "no worker can be started: " + cause.message(), "lower --threads");
        }
        return {};
    }

    const platform::Channel& channel() const { return process_.channel(); }
    std::size_t job() const { return job_; }

    /// If it has died meanwhile, `look` finds that out.
    void give(std::size_t job) {
        job_ = job;
        heard_ = Clock::now();
        channel().send(std::bit_cast<JobBytes>(job));
    }

    std::optional<Ending> look(const PoolLimits& limits) {
        const std::size_t known = text_.size();
        const bool closed = !channel().receive_waiting(text_);
        heard_ = text_.size() > known ? Clock::now() : heard_;
        text_.erase(0, text_.find_first_not_of('\n'));
        if (text_.ends_with('\n')) {
            text_.pop_back();
            return Ending{Ending::Kind::answered, std::exchange(text_, {})};
        }
        const bool late = Clock::now() - heard_ > limits.time;
        if (!closed && !late && process_.resident_bytes() <= limits.resident_bytes) {
            return std::nullopt;
        }
        return Ending{closed ? Ending::Kind::crashed
                      : late ? Ending::Kind::timeout
                             : Ending::Kind::memory,
                      process_.stop()};
    }

private:
    platform::WorkerProcess process_;
    std::size_t job_ = 0;
    Clock::time_point heard_;
    std::string text_;
};

} // namespace

Result<> run_pool(std::span<const std::size_t> jobs, const PoolLimits& limits, const Work& work,
                  const std::function<Result<>(std::size_t job, const Ending&)>& done) {
    std::list<Worker> workers; // Each has a job.
    const auto give_next = [&jobs](Worker& worker) {
        worker.give(jobs.front());
        jobs = jobs.subspan(1);
    };
    while (!jobs.empty() || !workers.empty()) {
        while (!jobs.empty() && workers.size() < limits.workers) {
            DIORAMA_TRY(workers.emplace_back().start(work));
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
            DIORAMA_TRY(ending ? done(worker->job(), *ending) : Result<>{});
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
