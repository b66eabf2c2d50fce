// Starting a child, and the pipe to it.
#pragma once

#include "platform/windows/system.hpp"

#include <array>
#include <chrono>
#include <optional>
#include <span>
#include <vector>

namespace diorama::platform {

/// It lies in a job of its own with all that it starts, and the job ends with this object or this
/// process.
class Process {
public:
    struct Launch {
        std::filesystem::path program;
        std::vector<std::string> arguments;
        std::array<HANDLE, 3> streams{}; ///< Input, output and errors: all that it inherits.
        bool shares_console = false;
        std::size_t memory_bytes = 0; ///< Zero for no limit.
    };

    Process() = default;
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process() { kill(); }

    std::error_code start(Launch launch);

    /// Both answer with its exit status.
    DWORD wait() const;
    DWORD kill() const;

    std::chrono::milliseconds processor_time() const;
    /// Of the whole job.
    std::size_t resident_bytes() const;

private:
    Handle job_;
    Handle process_;
};

/// Such as "exit status 3", or for a crash "exception 0xC0000005".
std::string describe_ending(DWORD status);

/// Both ways. Our end can be waited on, and theirs is as plain as a standard stream must be.
struct Pipe {
    Handle ours;
    Handle theirs;

    /// With no buffer, a write ends only once all of it has been read.
    std::error_code open(DWORD buffer_bytes);
    /// Whether a handle is an end of such a pipe.
    static bool is_one(HANDLE end);
};

/// One read or write on either end of a pipe. Destroyed before it has ended, it is cancelled.
class Transfer {
public:
    Transfer(HANDLE end, std::span<std::uint8_t> into);
    Transfer(HANDLE end, std::span<const std::uint8_t> from);
    Transfer(const Transfer&) = delete;
    Transfer& operator=(const Transfer&) = delete;
    ~Transfer();

    /// It is set once the transfer has ended or failed.
    HANDLE event() const { return event_.get(); }
    bool has_ended() const;
    /// Waits, and answers with the count of bytes. None when the other end is closed.
    std::optional<std::size_t> finish();

private:
    void note_start(BOOL has_succeeded);

    HANDLE end_;
    Handle event_{CreateEventW(nullptr, TRUE, FALSE, nullptr)};
    OVERLAPPED state_{.hEvent = event_.get()};
    bool is_running_ = false;
};

} // namespace diorama::platform
