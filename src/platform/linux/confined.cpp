#include "platform/confined.hpp"

#include "platform/linux/last_error.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <string_view>
#include <utility>

namespace diorama::platform {
namespace {

using Clock = std::chrono::steady_clock;

/// Never one of the standard streams, which a host may have closed and the child needs.
class Descriptor {
public:
    explicit Descriptor(int number) : number_{number} {
        if (number >= 0 && number <= STDERR_FILENO) {
            number_ = fcntl(number, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
            close(number);
        }
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (number_ >= 0) {
            close(number_);
        }
    }

    int number() const { return number_; }
    std::string path() const { return "/proc/self/fd/" + std::to_string(number_); }

private:
    int number_;
};

int create_executable_in_memory() {
    constexpr unsigned executable =
        0x10; // MFD_EXEC, which Linux 6.3 may need and older ones refuse.
    const int file = memfd_create("diorama", MFD_CLOEXEC | executable);
    return file < 0 && errno == EINVAL ? memfd_create("diorama", MFD_CLOEXEC) : file;
}

/// Negative when there is no such folder.
int open_libraries_of(const HelperProgram& helper) {
    Dl_info own{};
    dladdr(reinterpret_cast<void*>(&open_libraries_of), &own);
    const std::string file = own.dli_fname != nullptr ? own.dli_fname : "";
    const std::string folder = file.substr(0, file.rfind('/') + 1) + helper.name + ".libs";
    return file.starts_with('/') ? open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC) : -1;
}

/// That of this process, but the loader seeks first in `libraries`, if that is open.
std::vector<std::string> environment_with(const Descriptor& libraries) {
    constexpr std::string_view key = "LD_LIBRARY_PATH=";
    std::vector<std::string> variables;
    std::string others;
    for (char* const* at = environ; at != nullptr && *at != nullptr; ++at) {
        const std::string_view variable = *at;
        if (libraries.number() < 0 || !variable.starts_with(key)) {
            variables.emplace_back(variable);
        } else if (variable != key) {
            others = ':' + std::string{variable.substr(key.size())};
        }
    }
    if (libraries.number() >= 0) {
        // Not by its own path, which could hold a colon.
        variables.push_back(std::string{key} + libraries.path() + others);
    }
    return variables;
}

class Child {
public:
    Child() = default;
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() { stop(); }

    /// `line` becomes its input and its output.
    std::error_code start(const HelperProgram& helper, int line) {
        const core::ByteView program = helper.image;
        const Descriptor file{create_executable_in_memory()};
        if (file.number() < 0 ||
            write(file.number(), program.data(), program.size()) != std::ssize(program)) {
            return last_error();
        }
        const Descriptor libraries{open_libraries_of(helper)};
        std::vector<std::string> variables = environment_with(libraries);
        std::vector<char*> environment(variables.size() + 1);
        std::ranges::transform(variables, environment.begin(),
                               [](auto& one) { return one.data(); });
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, line, STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, line, STDOUT_FILENO);
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
        // Onto itself, which keeps it open for the interpreter of a script.
        posix_spawn_file_actions_adddup2(&actions, file.number(), file.number());
        if (libraries.number() >= 0) {
            posix_spawn_file_actions_adddup2(&actions, libraries.number(), libraries.number());
        }
        // The host's way with signals is not the child's.
        posix_spawnattr_t attributes;
        posix_spawnattr_init(&attributes);
        sigset_t signals;
        sigemptyset(&signals);
        posix_spawnattr_setsigmask(&attributes, &signals);
        sigfillset(&signals);
        posix_spawnattr_setsigdefault(&attributes, &signals);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

        std::string name = helper.name;
        const std::array<char*, 2> arguments{name.data(), nullptr};
        pid_t process = 0;
        const int failure = posix_spawn(&process, file.path().c_str(), &actions, &attributes,
                                        arguments.data(), environment.data());
        posix_spawnattr_destroy(&attributes);
        posix_spawn_file_actions_destroy(&actions);
        process_ = failure == 0 ? process : 0;
        return {failure, std::generic_category()};
    }

    /// A limit that is lower already stays. A child that has ended needs none.
    std::error_code confine(const Confinement& limits) const {
        const auto lower = [this](auto resource, rlim_t soft, rlim_t hard) {
            rlimit now{};
            getrlimit(resource, &now);
            now = {std::min(soft, now.rlim_cur), std::min(hard, now.rlim_max)};
            return prlimit(process_, resource, &now, nullptr) == 0 || errno == ESRCH;
        };
        const auto seconds = static_cast<rlim_t>(limits.processor_time.count());
        const bool is_confined = lower(RLIMIT_CORE, 0, 0) &&
                                 lower(RLIMIT_CPU, seconds, seconds + 1) &&
                                 lower(RLIMIT_AS, limits.memory_bytes, limits.memory_bytes);
        return is_confined ? std::error_code{} : last_error();
    }

    /// Answers with the signal that ended it: zero for none, or when the host has reaped it.
    int stop() {
        const pid_t process = std::exchange(process_, 0);
        int status = 0;
        // Only a child that has not been reaped is sure to be ours still.
        if (process != 0 && waitpid(process, &status, WNOHANG) == 0) {
            kill(process, SIGKILL);
            while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
            }
        }
        return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    }

private:
    pid_t process_ = 0;
};

/// Sends the input and takes the output side by side. False when the time is up.
bool exchange(int line, core::ByteView input, const Confinement& limits, core::Bytes& output) {
    const Clock::time_point deadline = Clock::now() + 8 * limits.processor_time;
    core::Bytes piece(std::size_t{1} << 18);
    for (bool is_sending = true; output.size() <= limits.output_bytes;) {
        if (Clock::now() >= deadline) {
            return false;
        }
        if (is_sending) {
            const ssize_t sent =
                send(line, input.data(), input.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
            input = input.subspan(std::max<ssize_t>(sent, 0));
            if (input.empty() || (sent < 0 && errno != EAGAIN && errno != EINTR)) {
                is_sending = false;
                shutdown(line, SHUT_WR);
            }
        }
        pollfd waited{line, static_cast<short>(is_sending ? POLLIN | POLLOUT : POLLIN), 0};
        poll(&waited, 1, 200);
        const ssize_t size = recv(line, piece.data(), piece.size(), MSG_DONTWAIT);
        if (size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR)) {
            break;
        }
        output.insert(output.end(), piece.begin(), piece.begin() + std::max<ssize_t>(size, 0));
    }
    return true;
}

} // namespace

// A socket pair is a pipe on which a write can decline SIGPIPE, with no change to the process.
ConfinedRun run_confined(const HelperProgram& program, core::ByteView input,
                         const Confinement& limits) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        return {last_error()};
    }
    const Descriptor ours{ends[0]};
    Child child;
    ConfinedRun run{child.start(program, Descriptor{ends[1]}.number())};
    if (ours.number() < 0) {
        return {make_error_code(std::errc::too_many_files_open)};
    }
    if (run.failure = run.failure ? run.failure : child.confine(limits); !run.failure) {
        const bool was_in_time = exchange(ours.number(), input, limits, run.output);
        run.ran_out_of_time = child.stop() == SIGXCPU || !was_in_time;
    }
    return run;
}

} // namespace diorama::platform
