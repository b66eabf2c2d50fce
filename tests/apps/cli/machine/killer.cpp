// A library to preload, which kills its process at the rename that KILL_AT_RENAME counts to.
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

extern "C" int rename(const char* from, const char* to) noexcept {
    static long count = 0;
    const char* fatal = std::getenv("KILL_AT_RENAME");
    if (fatal != nullptr && ++count == std::strtol(fatal, nullptr, 10)) {
        std::raise(SIGKILL);
    }
    return static_cast<int>(syscall(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, 0));
}
