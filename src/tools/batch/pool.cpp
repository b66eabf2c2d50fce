#include "tools/batch/pool.hpp"

#include "core/diagnostics.hpp"
#include "output/posix.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <list>

namespace diorama::tools {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int look_every_ms = 20;

bool send_all(int socket, std::string_view text) {
    while (!text.empty()) {
        const ssize_t sent = send(socket, text.data(), text.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            return false;
        }
        text.remove_prefix(std::max<ssize_t>(sent, 0));
    }
    return true;
}

/// An empty line is a sign of progress.
[[noreturn]] void serve(int socket, pid_t parent, const Work& work) noexcept {
    // It must not outlive the batch, and its group holds the encoders that it starts.
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setpgid(0, 0);
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    const auto progress = [socket] { send_all(socket, "\n"); };
    std::size_t job = 0;
    while (getppid() == parent && recv(socket, &job, sizeof(job), MSG_WAITALL) == sizeof(job) &&
           send_all(socket, work(job, progress) + '\n')) {
    }
    _exit(0);
}

class Worker {
public:
    Worker(pid_t process, output::Descriptor socket)
        : process_{process}, socket_{std::move(socket)} {}
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker() { stop(); }

    int socket() const { return socket_.get(); }
    std::size_t job() const { return job_; }

    /// If it has died meanwhile, `look` finds that out.
    void give(std::size_t job) {
        job_ = job;
        heard_ = Clock::now();
        send_all(socket(), {reinterpret_cast<const char*>(&job), sizeof(job)});
    }

    std::optional<Ending> look(const PoolLimits& limits) {
        std::array<char, 1 << 14> piece{};
        ssize_t size = 0;
        while ((size = recv(socket(), piece.data(), piece.size(), MSG_DONTWAIT)) > 0) {
            text_.append(piece.data(), size);
            heard_ = Clock::now();
        }
        const bool closed = size == 0 || (errno != EAGAIN && errno != EINTR);
        text_.erase(0, text_.find_first_not_of('\n'));
        if (text_.ends_with('\n')) {
            text_.pop_back();
            return Ending{Ending::Kind::answered, std::exchange(text_, {}), process_};
        }
        const bool late = Clock::now() - heard_ > limits.time;
        if (!closed && !late && resident_bytes() <= limits.resident_bytes) {
            return std::nullopt;
        }
        const pid_t process = process_;
        return Ending{closed ? Ending::Kind::crashed
                      : late ? Ending::Kind::timeout
                             : Ending::Kind::memory,
                      stop(), process};
    }

private:
    std::size_t resident_bytes() const {
        std::size_t pages = 0;
        std::ifstream{fmt::format("/proc/{}/statm", process_)} >> pages >> pages;
        return pages * sysconf(_SC_PAGESIZE);
    }

    /// Answers with how it ended.
    std::string stop() {
        int status = 0;
        if (const pid_t process = std::exchange(process_, 0); process > 0) {
            kill(-process, SIGKILL);
            kill(process, SIGKILL);
            waitpid(process, &status, 0);
        }
        return WIFSIGNALED(status) ? strsignal(WTERMSIG(status))
                                   : fmt::format("exit status {}", WEXITSTATUS(status));
    }

    pid_t process_;
    output::Descriptor socket_;
    std::size_t job_ = 0;
    Clock::time_point heard_;
    std::string text_;
};

Result<> hire(std::list<Worker>& workers, const Work& work) {
    std::array<int, 2> ends{-1, -1};
    const bool joined = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0;
    output::Descriptor ours{ends[0]};
    const output::Descriptor theirs{ends[1]};
    const pid_t parent = getpid();
    const pid_t process = joined ? fork() : -1;
    if (process < 0) {
        return core::machine_error(
            "no-worker", {}, fmt::format("no worker can be started: {}", std::strerror(errno)));
    }
    if (process == 0) {
        serve(theirs.get(), parent, work);
    }
    workers.emplace_back(process, std::move(ours));
    return {};
}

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
            if (Result<> hired = hire(workers, work); !hired) {
                return hired;
            }
            give_next(workers.back());
        }
        std::vector<pollfd> sockets;
        for (const Worker& worker : workers) {
            sockets.push_back({worker.socket(), POLLIN, 0});
        }
        poll(sockets.data(), sockets.size(), look_every_ms);

        for (auto worker = workers.begin(); worker != workers.end();) {
            const std::optional<Ending> ending = worker->look(limits);
            if (Result<> noted = ending ? done(worker->job(), *ending) : Result<>{}; !noted) {
                return noted;
            }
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

} // namespace diorama::tools
