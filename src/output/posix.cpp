#include "output/posix.hpp"

#include "core/text.hpp"

#include <fmt/core.h>

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>

namespace diorama::output {
namespace {

std::error_code last_error() {
    return {errno, std::generic_category()};
}

template <class Write>
bool write_all(int descriptor, core::ByteView bytes, Write write_some) {
    while (!bytes.empty()) {
        const ssize_t written = write_some(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) {
            return false;
        }
        bytes = bytes.subspan(std::max<ssize_t>(written, 0));
    }
    return true;
}

/// A nameless file that holds `bytes`, to be read from its start.
Descriptor memory_file(core::ByteView bytes) {
    Descriptor file{memfd_create("diorama", MFD_CLOEXEC)};
    const bool filled = write_all(file.get(), bytes, write) && lseek(file.get(), 0, SEEK_SET) == 0;
    return filled ? std::move(file) : Descriptor{};
}

/// The first lines of a log, as one.
std::string summary_of(const Descriptor& log) {
    std::array<char, 400> start{};
    const ssize_t size = std::max<ssize_t>(pread(log.get(), start.data(), start.size(), 0), 0);
    std::string text;
    for (const auto line : core::split({start.data(), static_cast<std::size_t>(size)}, "\r\n")) {
        text.append(text.empty() ? ": " : " / ").append(line);
    }
    return text;
}

} // namespace

std::error_code create_unique_file(const std::filesystem::path& folder,
                                   std::filesystem::path& path) {
    constexpr mode_t read_and_write = 0666;
    static std::atomic<unsigned> serial;
    while (true) {
        std::filesystem::path name = folder / fmt::format(".diorama-{}-{}.tmp", getpid(), serial++);
        const Descriptor file{
            open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, read_and_write)};
        if (file.get() >= 0) {
            path = std::move(name);
            return {};
        }
        if (errno != EEXIST) {
            return last_error();
        }
    }
}

std::error_code overwrite(const std::filesystem::path& path, core::ByteView bytes) {
    Descriptor file{open(path.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC | O_NOFOLLOW)};
    if (file.get() < 0 || !write_all(file.get(), bytes, write) || close(file.release()) != 0) {
        return last_error();
    }
    return {};
}

void remove_empty_folder(const std::filesystem::path& path) {
    rmdir(path.c_str());
}

std::filesystem::path own_program() {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown);
}

std::error_code become(std::vector<std::string> words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    execv(pointers[0], pointers.data());
    return {errno, std::generic_category()};
}

bool error_stream_is_terminal() {
    return isatty(STDERR_FILENO) == 1;
}

void suggest_environment(const char* name, const std::string& value) {
    setenv(name, value.c_str(), 0);
}

Descriptor::~Descriptor() {
    if (number_ >= 0) {
        close(number_);
    }
}

Program::~Program() {
    if (process_ != 0) {
        kill(process_, SIGKILL);
        wait();
    }
}

std::error_code Program::start(std::vector<std::string> arguments, core::ByteView side_input) {
    // A socket pair is a pipe on which a write can decline SIGPIPE, with no change to the process.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        return last_error();
    }
    const Descriptor their_end{ends[0]};
    input_ = Descriptor{ends[1]};
    log_ = memory_file({});
    const Descriptor side = memory_file(side_input);
    if (log_.get() < 0 || side.get() < 0) {
        return last_error();
    }
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(), [](auto& text) { return text.data(); });

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, their_end.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, log_.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, log_.get(), STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, side.get(), side_descriptor);
    pid_t process = 0;
    const int failure =
        posix_spawnp(&process, pointers.front(), &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    process_ = failure == 0 ? process : 0;
    return {failure, std::generic_category()};
}

bool Program::feed(core::ByteView bytes) {
    return write_all(input_.get(), bytes, [](int socket, const void* data, std::size_t size) {
        return send(socket, data, size, MSG_NOSIGNAL);
    });
}

std::string Program::finish() {
    if (process_ == 0) {
        return "is not running";
    }
    input_ = Descriptor{};
    const int status = wait();
    if (WIFSIGNALED(status)) {
        return fmt::format("was killed by signal {}{}", WTERMSIG(status), summary_of(log_));
    }
    if (WEXITSTATUS(status) != 0) {
        return fmt::format("ended with status {}{}", WEXITSTATUS(status), summary_of(log_));
    }
    return {};
}

int Program::wait() {
    int status = 0;
    while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
    }
    process_ = 0;
    return status;
}

} // namespace diorama::output
