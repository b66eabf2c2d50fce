#include "platform/child.hpp"

#include "core/paths.hpp"
#include "core/text.hpp"
#include "platform/last_error.hpp"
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

/// The first lines of a log, as one.
std::string summary_of(const File& log) {
    core::Bytes start(400);
    std::string text;
    if (!log.read(0, start)) {
        for (const std::string_view line : core::split(core::as_text(start), "\r\n")) {
            text.append(text.empty() ? ": " : " / ").append(line);
        }
    }
    return text;
}

/// Ends in a null, as the system wants it.
/// Tells a worker which descriptor is its channel. It keeps the others that its parent was given,
/// since an option may name one, as in /dev/stdin.
constexpr const char* channel_variable = "DIORAMA_WORKER_CHANNEL";

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
}

} // namespace

// A socket pair is a pipe on which a write can decline SIGPIPE, with no change to the process.
std::error_code Channel::join(Channel& other) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        return last_error();
    }
    const std::error_code cause = socket_.adopt(ends[0]);
    return cause ? cause : other.socket_.adopt(ends[1]);
}

bool Channel::send(core::ByteView bytes) const {
    while (!bytes.empty()) {
        const ssize_t sent = ::send(socket_.descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            return false;
        }
        bytes = bytes.subspan(std::max<ssize_t>(sent, 0));
    }
    return true;
}

bool Channel::receive(std::span<std::uint8_t> bytes) const {
    return recv(socket_.descriptor_, bytes.data(), bytes.size(), MSG_WAITALL) == std::ssize(bytes);
}

bool Channel::receive_waiting(std::string& text) const {
    std::array<char, 1 << 14> piece{};
    ssize_t size = 0;
    while ((size = recv(socket_.descriptor_, piece.data(), piece.size(), MSG_DONTWAIT)) > 0) {
        text.append(piece.data(), size);
    }
    return size < 0 && (errno == EAGAIN || errno == EINTR);
}

void Channel::wait_for_any(std::span<const Channel* const> channels,
                           std::chrono::milliseconds time) {
    std::vector<pollfd> sockets;
    for (const Channel* channel : channels) {
        sockets.push_back({channel->socket_.descriptor_, POLLIN, 0});
    }
    poll(sockets.data(), sockets.size(), static_cast<int>(time.count()));
}

ChildProgram::~ChildProgram() {
    if (process_ != 0) {
        kill(process_, SIGKILL);
        wait_for(process_);
    }
}

std::error_code ChildProgram::start(std::vector<std::string> arguments,
                                    std::initializer_list<const File*> shared) {
    Channel their_end;
    std::error_code cause = input_.join(their_end);
    if (cause = cause ? cause : log_.create_in_memory(); cause) {
        return cause;
    }
    const std::vector<char*> pointers = pointers_to(arguments);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, their_end.socket_.descriptor_, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, log_.descriptor_, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, log_.descriptor_, STDERR_FILENO);
    for (const File* file : shared) {
        // Onto itself, which keeps it open in the program.
        if (file != nullptr) {
            posix_spawn_file_actions_adddup2(&actions, file->descriptor_, file->descriptor_);
        }
    }
    pid_t process = 0;
    const int failure =
        posix_spawnp(&process, pointers.front(), &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    process_ = failure == 0 ? process : 0;
    return {failure, std::generic_category()};
}

bool ChildProgram::feed(core::ByteView bytes) {
    refused_input_ = refused_input_ || !input_.send(bytes);
    return !refused_input_;
}

std::string ChildProgram::finish() {
    if (process_ == 0) {
        return "is not running";
    }
    shutdown(input_.socket_.descriptor_, SHUT_WR);
    const std::optional<int> status = wait_for(std::exchange(process_, 0));
    // A socket that is closed with bytes unread resets its peer.
    std::string unused;
    errno = 0;
    const bool left_unread = !input_.receive_waiting(unused) && errno == ECONNRESET;
    input_.socket_.abandon();
    if (status && WIFSIGNALED(*status)) {
        return fmt::format("was killed by signal {}{}", WTERMSIG(*status), summary_of(log_));
    }
    if (status && WEXITSTATUS(*status) != 0) {
        return fmt::format("ended with status {}{}", WEXITSTATUS(*status), summary_of(log_));
    }
    if (refused_input_ || left_unread) {
        return "stopped before the end of its input" + summary_of(log_);
    }
    return !status && log_.size() > 0 ? "ended with an unknown status" + summary_of(log_) : "";
}

std::error_code WorkerProcess::start(std::vector<std::string> arguments) {
    Channel their_end;
    if (const std::error_code cause = channel_.join(their_end)) {
        return cause;
    }
    arguments.insert(arguments.begin(), core::text_of(own_program()));
    const std::vector<char*> pointers = pointers_to(arguments);
    const int theirs = their_end.socket_.descriptor_;
    std::vector environment{fmt::format("{}={}", channel_variable, theirs)};
    for (char* const* variable = environ; *variable != nullptr; ++variable) {
        environment.emplace_back(*variable);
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
                                    pointers.data(), pointers_to(environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    process_ = failure == 0 ? process : 0;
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
    return channel.socket_.adopt(descriptor);
}

std::size_t WorkerProcess::resident_bytes() const {
    return resident_pages(process_, own_program()) * sysconf(_SC_PAGESIZE);
}

std::string WorkerProcess::stop() {
    int status = 0;
    if (const pid_t process = std::exchange(process_, 0); process > 0) {
        kill(-process, SIGKILL);
        kill(process, SIGKILL);
        status = wait_for(process).value_or(0);
    }
    return WIFSIGNALED(status) ? strsignal(WTERMSIG(status))
                               : fmt::format("exit status {}", WEXITSTATUS(status));
}

} // namespace diorama::platform
