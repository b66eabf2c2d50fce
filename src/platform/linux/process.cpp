#include "platform/process.hpp"

#include "core/text.hpp"
#include "platform/linux/last_error.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <malloc.h>
#include <sched.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <fstream>
#include <memory>

namespace diorama::platform {
namespace {

std::atomic<bool> is_memory_kept = false;

} // namespace

int process_id() {
    return getpid();
}

std::filesystem::path own_program() {
    // The path that it was started by holds, since no program of ours changes its working folder.
    static const std::filesystem::path program = [] {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the system hands it over as a number.
        const auto* started_as = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
        std::error_code unknown;
        return std::filesystem::canonical(started_as ? started_as : "", unknown);
    }();
    return program;
}

std::filesystem::path program_beside(std::string_view name) {
    return own_program().parent_path() / name;
}

std::error_code exec(std::vector<std::string> words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    execv(pointers[0], pointers.data());
    return last_error();
}

std::vector<std::string> command_line(int count, char** words) {
    return {words + std::min(count, 1), words + count};
}

std::optional<std::string> environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? std::optional<std::string>{value} : std::nullopt;
}

std::vector<std::string> paths_in_environment(const char* name) {
    const std::string list = environment(name).value_or("");
    const std::vector<std::string_view> paths = core::split(list, ":");
    return {paths.begin(), paths.end()};
}

void suggest_environment(const char* name, const std::string& value) {
    setenv(name, value.c_str(), 0);
}

void keep_freed_memory() {
    constexpr int most_kept = 32 << 20; // It is the most that glibc takes for the first.
    mallopt(M_MMAP_THRESHOLD, most_kept);
    mallopt(M_TRIM_THRESHOLD, 2 * most_kept);
    // The heap's next stretch, which stays its own, is to be faulted in as a few huge pages.
    constexpr std::size_t huge_page = 2 << 20;
    constexpr std::size_t stretch = most_kept - 2 * huge_page;
    const std::unique_ptr<void, decltype(&std::free)> next{std::aligned_alloc(huge_page, stretch),
                                                           std::free};
    madvise(next.get(), stretch, MADV_HUGEPAGE);
    is_memory_kept = true;
}

void fault_in_kept_memory() {
    const std::size_t size = is_memory_kept ? 24 << 20 : 0;
    const std::unique_ptr<void, decltype(&std::free)> next{std::malloc(size), std::free};
    // MADV_POPULATE_WRITE would hold up every other thread that maps a library.
    for (std::size_t at = 0; next && at < size; at += getpagesize()) {
        static_cast<volatile char*>(next.get())[at] = 0;
    }
}

void settle_inheritance() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGCHLD, SIG_DFL);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        // It gets the lowest free number, and a write to it still fails.
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", O_RDONLY);
        }
    }
}

std::size_t core_count() {
    cpu_set_t cores{};
    return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::string processor_name() {
    std::ifstream info{"/proc/cpuinfo"};
    for (std::string line; std::getline(info, line);) {
        if (line.starts_with("model name")) {
            return std::string{core::trim(line.substr(line.find(':') + 1))};
        }
    }
    return "unknown";
}

SharedLibrary::SharedLibrary(const char* name) : handle_{dlopen(name, RTLD_LAZY | RTLD_LOCAL)} {}

void* SharedLibrary::address_of(const char* name) const {
    return loaded() ? dlsym(handle_, name) : nullptr;
}

} // namespace diorama::platform
