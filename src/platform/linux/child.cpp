#include "platform/child.hpp"

#include "core/paths.hpp"
#include "core/text.hpp"
#include "platform/linux/last_error.hpp"
#include "platform/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <fstream>

namespace diorama::platform {
namespace {

/// None in a host that ignores SIGCHLD or reaps every child: the process has ended even so.
std::optional<int> wait_for(pid_t process) {
    int status = 0;
    while (waitpid(process, &status, 0) < 0) {
        if (errno != EINTR) {
            return std::nullopt;
        }
    }
    return status;
}

/// With all that it has started.
std::size_t resident_pages(pid_t process, const std::filesystem::path& program) {
    const std::filesystem::path folder = fmt::format("/proc/{}", process);
    std::size_t pages = 0;
    std::ifstream{folder / "statm"} >> pages >> pages;
    std::error_code gone;
    for (std::filesystem::directory_iterator thread{folder / "task", gone}, end; thread != end;
         thread.increment(gone)) {
        std::ifstream children{thread->path() / "children"};
        for (pid_t child = 0; children >> child;) {
            // Until it has become another program, a child shares its parent's memory.
            if (std::filesystem::read_symlink(fmt::format("/proc/{}/exe", child), gone) !=
                program) {
                pages += resident_pages(child, program);
            }
        }
    }
    return pages;
}

/// Tells a worker which descriptor is its channel. It keeps the others that its parent was given,
/// since an option may name one, as in /dev/stdin.
constexpr const char* channel_variable = "DIORAMA_WORKER_CHANNEL";

/// Ends in a null, as the system wants it.
std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
}

/// A socket pair is a pipe on which a write can decline SIGPIPE, with no change to the process.
std::array<int, 2> socket_pair() {
    std::array ends{-1, -1};
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
    return ends;
}

} // namespace

class Process {
public:
    explicit Process(pid_t id) : id_{id} {}
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() {
        if (id_ != 0) {
            kill(id_, SIGKILL);
            wait();
        }
    }

    pid_t id() const { return id_; }
    std::optional<int> wait() { return wait_for(std::exchange(id_, 0)); }

private:
    pid_t id_;
};

bool Channel::send(core::ByteView bytes) const {
    while (!bytes.empty()) {
        const ssize_t sent = ::send(end_.descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            return false;
        }
        bytes = bytes.subspan(std::max<ssize_t>(sent, 0));
    }
    return true;
}

bool Channel::receive(std::span<std::uint8_t> bytes) const {
    return recv(end_.descriptor_, bytes.data(), bytes.size(), MSG_WAITALL) == std::ssize(bytes);
}

bool Channel::receive_waiting(std::string& text) const {
    std::array<char, 1 << 14> piece{};
    ssize_t size = 0;
    while ((size = recv(end_.descriptor_, piece.data(), piece.size(), MSG_DONTWAIT)) > 0) {
        text.append(piece.data(), size);
    }
    return size < 0 && (errno == EAGAIN || errno == EINTR);
}

void Channel::wait_for_any(std::span<const Channel* const> channels,
                           std::chrono::milliseconds time) {
    std::vector<pollfd> sockets;
    for (const Channel* channel : channels) {
        sockets.push_back({channel->end_.descriptor_, POLLIN, 0});
    }
    poll(sockets.data(), sockets.size(), static_cast<int>(time.count()));
}

ChildProgram::ChildProgram() = default;
ChildProgram::~ChildProgram() = default;

std::error_code ChildProgram::start(std::vector<std::string> arguments,
                                    std::initializer_list<const ScratchFile*> shared) {
    const auto [ours, theirs] = socket_pair();
    File their_end;
    std::error_code cause = input_.end_.adopt(ours);
    cause = cause ? cause : their_end.adopt(theirs);
    if (cause = cause ? cause : log_.create_in_memory(); cause) {
        return cause;
    }
    const std::vector<char*> pointers = pointers_to(arguments);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, theirs, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, log_.descriptor_, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, log_.descriptor_, STDERR_FILENO);
    for (const ScratchFile* scratch : shared) {
        // Onto itself, which keeps it open in the program.
        if (scratch != nullptr) {
            const int descriptor = scratch->file().descriptor_;
            posix_spawn_file_actions_adddup2(&actions, descriptor, descriptor);
        }
    }
    pid_t process = 0;
    const int failure =
        posix_spawnp(&process, pointers.front(), &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    process_ = failure == 0 ? std::make_unique<Process>(process) : nullptr;
    return {failure, std::generic_category()};
}

std::string ChildProgram::finish() {
    if (!process_) {
        return "is not running";
    }
    shutdown(input_.end_.descriptor_, SHUT_WR);
    const std::optional<int> status = std::exchange(process_, nullptr)->wait();
    // A socket that is closed with bytes unread resets its peer.
    std::string unused;
    errno = 0;
    const bool left_unread = !input_.receive_waiting(unused) && errno == ECONNRESET;
    input_.end_.abandon();
    if (status && WIFSIGNALED(*status)) {
        return fmt::format("was killed by signal {}{}", WTERMSIG(*status), printed());
    }
    if (status && WEXITSTATUS(*status) != 0) {
        return fmt::format("ended with status {}{}", WEXITSTATUS(*status), printed());
    }
    if (refused_input_ || left_unread) {
        return "stopped before the end of its input" + printed();
    }
    return !status && log_.size() > 0 ? "ended with an unknown status" + printed() : "";
}

WorkerProcess::WorkerProcess() = default;

WorkerProcess::~WorkerProcess() {
    stop();
}

std::error_code WorkerProcess::start(std::vector<std::string> arguments) {
    const auto [ours, theirs] = socket_pair();
    File their_end;
    std::error_code cause = channel_.end_.adopt(ours);
    if (cause = cause ? cause : their_end.adopt(theirs); cause) {
        return cause;
    }
    arguments.insert(arguments.begin(), core::text_of(own_program()));
    const std::vector<char*> pointers = pointers_to(arguments);
    std::vector variables{fmt::format("{}={}", channel_variable, theirs)};
    for (char* const* variable = environ; *variable != nullptr; ++variable) {
        variables.emplace_back(*variable);
    }

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    // Onto itself, which only keeps it open in the child.
    posix_spawn_file_actions_adddup2(&actions, theirs, theirs);
    // A group of its own holds the programs that it starts, so that `stop` reaches them.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t process = 0;
    const int failure = posix_spawn(&process, pointers.front(), &actions, &attributes,
                                    pointers.data(), pointers_to(variables).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    process_ = failure == 0 ? std::make_unique<Process>(process) : nullptr;
    return {failure, std::generic_category()};
}

std::error_code WorkerProcess::join_parent(Channel& channel) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    const char* number = std::getenv(channel_variable);
    const int descriptor = core::parse_number<int>(number ? number : "").value_or(-1);
    struct stat input{};
    if (fstat(descriptor, &input) != 0 || !S_ISSOCK(input.st_mode)) {
        return make_error_code(std::errc::not_a_socket);
    }
    // The parent may have died before its death was asked to be signalled.
    if (pollfd line{descriptor, 0, 0}; poll(&line, 1, 0) > 0) {
        return make_error_code(std::errc::broken_pipe);
    }
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    return channel.end_.adopt(descriptor);
}

std::size_t WorkerProcess::resident_bytes() const {
    return process_ ? resident_pages(process_->id(), own_program()) * sysconf(_SC_PAGESIZE) : 0;
}

std::string WorkerProcess::stop() {
    int status = 0;
    if (const std::unique_ptr<Process> process = std::move(process_)) {
        kill(-process->id(), SIGKILL);
        kill(process->id(), SIGKILL);
        status = process->wait().value_or(0);
    }
    return WIFSIGNALED(status) ? strsignal(WTERMSIG(status))
                               : fmt::format("exit status {}", WEXITSTATUS(status));
}

} // namespace diorama::platform
