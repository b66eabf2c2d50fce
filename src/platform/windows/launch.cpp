#include "platform/windows/launch.hpp"

#include "platform/windows/command_line.hpp"

#include <fmt/core.h>
#include <psapi.h>

#include <algorithm>
#include <atomic>
#include <utility>

namespace diorama::platform {
namespace {

constexpr std::string_view pipe_prefix = "\\diorama-";

Handle inheritable_copy(HANDLE handle) {
    HANDLE copy = nullptr;
    if (handle != nullptr && handle != INVALID_HANDLE_VALUE) {
        DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, TRUE,
                        DUPLICATE_SAME_ACCESS);
    }
    return Handle{copy};
}

Handle create_job(std::size_t memory_bytes) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                              JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION |
                                              (memory_bytes > 0 ? JOB_OBJECT_LIMIT_JOB_MEMORY : 0);
    limits.JobMemoryLimit = memory_bytes;
    Handle job{CreateJobObjectW(nullptr, nullptr)};
    const bool is_set = job && SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation,
                                                       &limits, sizeof limits) != 0;
    return is_set ? std::move(job) : nullptr;
}

/// Suspended, so that it starts nothing before it is in its job.
std::error_code create_process(Process::Launch& launch, PROCESS_INFORMATION& created) {
    std::array<Handle, 3> streams;
    std::ranges::transform(launch.streams, streams.begin(), inheritable_copy);
    std::vector<HANDLE> inherited;
    for (const Handle& stream : streams) {
        if (stream) {
            inherited.push_back(stream.get());
        }
    }
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<std::byte> attributes(size);
    STARTUPINFOEXW startup{.StartupInfo = {.cb = sizeof startup,
                                           .dwFlags = STARTF_USESTDHANDLES,
                                           .hStdInput = streams[0].get(),
                                           .hStdOutput = streams[1].get(),
                                           .hStdError = streams[2].get()},
                           .lpAttributeList =
                               reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data())};
    InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
    UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                              static_cast<void*>(inherited.data()),
                              inherited.size() * sizeof(HANDLE), nullptr, nullptr);

    launch.arguments.insert(launch.arguments.begin(), narrow(launch.program.native()));
    std::wstring line = wide(join_words(launch.arguments));
    // In a group of its own it is deaf to Ctrl+C, which is for this process to obey.
    const DWORD flags = EXTENDED_STARTUPINFO_PRESENT | CREATE_SUSPENDED |
                        (launch.shares_console ? CREATE_NEW_PROCESS_GROUP : CREATE_NO_WINDOW);
    const std::error_code cause =
        error_unless(CreateProcessW(launch.program.c_str(), line.data(), nullptr, nullptr,
                                    inherited.empty() ? FALSE : TRUE, flags, nullptr, nullptr,
                                    &startup.StartupInfo, &created) != 0);
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    return cause;
}

std::size_t working_set(ULONG_PTR id) {
    const Handle process{
        OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, static_cast<DWORD>(id))};
    PROCESS_MEMORY_COUNTERS memory{};
    K32GetProcessMemoryInfo(process.get(), &memory, sizeof memory);
    return memory.WorkingSetSize;
}

DWORD size_of(std::span<const std::uint8_t> bytes) {
    return static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1 << 20));
}

} // namespace

std::error_code Process::start(Launch launch) {
    job_ = create_job(launch.memory_bytes);
    PROCESS_INFORMATION created{};
    if (const std::error_code cause = job_ ? create_process(launch, created) : last_error()) {
        return cause;
    }
    process_.reset(created.hProcess);
    const Handle thread{created.hThread};
    if (AssignProcessToJobObject(job_.get(), process_.get()) == 0) {
        const std::error_code cause = last_error();
        TerminateProcess(process_.get(), 1);
        return cause;
    }
    ResumeThread(thread.get());
    return {};
}

DWORD Process::wait() const {
    DWORD status = 0;
    if (process_) {
        WaitForSingleObject(process_.get(), INFINITE);
        GetExitCodeProcess(process_.get(), &status);
    }
    return status;
}

DWORD Process::kill() const {
    if (process_) {
        TerminateJobObject(job_.get(), 1);
    }
    return wait();
}

std::chrono::milliseconds Process::processor_time() const {
    std::array<FILETIME, 4> times{};
    auto& [created, ended, in_kernel, in_program] = times;
    GetProcessTimes(process_.get(), &created, &ended, &in_kernel, &in_program);
    const auto milliseconds = [](FILETIME time) {
        return (std::int64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime) / 10'000;
    };
    return std::chrono::milliseconds{milliseconds(in_kernel) + milliseconds(in_program)};
}

std::size_t Process::resident_bytes() const {
    struct { // JOBOBJECT_BASIC_PROCESS_ID_LIST, with room.
        DWORD assigned;
        DWORD listed;
        std::array<ULONG_PTR, 32> ids;
    } members{};
    QueryInformationJobObject(job_.get(), JobObjectBasicProcessIdList, &members, sizeof members,
                              nullptr);
    std::size_t bytes = 0;
    for (const ULONG_PTR id : std::span{members.ids}.first(members.listed)) {
        bytes += working_set(id);
    }
    return bytes;
}

std::string describe_ending(DWORD status) {
    constexpr DWORD first_exception = 0x8000'0000;
    return status >= first_exception ? fmt::format("exception 0x{:08X}", status)
                                     : fmt::format("exit status {}", status);
}

// A pipe without a name can neither go both ways nor be waited on.
std::error_code Pipe::open(DWORD buffer_bytes) {
    static std::atomic<unsigned> serial;
    LARGE_INTEGER now{};
    QueryPerformanceCounter(&now);
    const std::wstring name = wide(fmt::format(R"(\\.\pipe{}{}-{}-{})", pipe_prefix,
                                               GetCurrentProcessId(), serial++, now.QuadPart));
    // It has one instance, so that it is either ours at both ends or fails.
    ours = owned(CreateNamedPipeW(
        name.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS, 1, buffer_bytes, buffer_bytes, 0, nullptr));
    if (ours) {
        theirs = owned(CreateFileW(name.c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr,
                                   OPEN_EXISTING, 0, nullptr));
    }
    return error_unless(theirs != nullptr);
}

bool Pipe::is_one(HANDLE end) {
    struct { // FILE_NAME_INFO, with room.
        DWORD bytes;
        std::array<wchar_t, MAX_PATH> text;
    } name{};
    return GetFileType(end) == FILE_TYPE_PIPE &&
           GetFileInformationByHandleEx(end, FileNameInfo, &name, sizeof name) != 0 &&
           narrow({name.text.data(), name.bytes / sizeof(wchar_t)}).starts_with(pipe_prefix);
}

Transfer::Transfer(HANDLE end, std::span<std::uint8_t> into) : end_{end} {
    note_start(ReadFile(end, into.data(), size_of(into), nullptr, &state_));
}

Transfer::Transfer(HANDLE end, std::span<const std::uint8_t> from) : end_{end} {
    note_start(WriteFile(end, from.data(), size_of(from), nullptr, &state_));
}

Transfer::~Transfer() {
    if (is_running_) {
        CancelIoEx(end_, &state_);
        finish();
    }
}

void Transfer::note_start(BOOL has_succeeded) {
    is_running_ = has_succeeded != 0 || GetLastError() == ERROR_IO_PENDING;
    if (!is_running_) {
        SetEvent(event());
    }
}

bool Transfer::has_ended() const {
    return WaitForSingleObject(event(), 0) == WAIT_OBJECT_0;
}

std::optional<std::size_t> Transfer::finish() {
    DWORD count = 0;
    return std::exchange(is_running_, false) &&
                   GetOverlappedResult(end_, &state_, &count, TRUE) != 0
               ? std::optional<std::size_t>{count}
               : std::nullopt;
}

} // namespace diorama::platform
