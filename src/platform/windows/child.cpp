#include "platform/child.hpp"

#include "core/paths.hpp"
#include "platform/disk.hpp"
#include "platform/process.hpp"
#include "platform/windows/launch.hpp"

#include <fmt/core.h>

#include <list>

namespace diorama::platform {
namespace {

using std::filesystem::path;

/// Windows itself would look in the working folder, which may hold a stranger's files.
std::optional<path> find_program(const std::string& name) {
    path file = core::path_of(name);
    if (file.has_parent_path()) {
        return file;
    }
    file += file.has_extension() ? L"" : L".exe";
    std::vector folders{own_program().parent_path()};
    for (const std::string& folder : paths_in_environment("PATH")) {
        folders.push_back(core::path_of(folder));
    }
    for (const path& folder : folders) {
        if (folder.has_root_directory() && is_file(folder / file)) {
            return folder / file;
        }
    }
    return std::nullopt;
}

template <class Byte>
bool transfer_all(HANDLE end, std::span<Byte> bytes) {
    while (!bytes.empty()) {
        const std::optional<std::size_t> count = Transfer{end, bytes}.finish();
        if (!count) {
            return false;
        }
        bytes = bytes.subspan(*count);
    }
    return true;
}

} // namespace

bool Channel::send(core::ByteView bytes) const {
    return transfer_all(handle_of(end_.descriptor_), bytes);
}

bool Channel::receive(std::span<std::uint8_t> bytes) const {
    return transfer_all(handle_of(end_.descriptor_), bytes);
}

bool Channel::receive_waiting(std::string& text) const {
    DWORD waiting = 0;
    while (PeekNamedPipe(handle_of(end_.descriptor_), nullptr, 0, nullptr, &waiting, nullptr) !=
           0) {
        if (waiting == 0) {
            return true;
        }
        core::Bytes piece(waiting);
        if (!receive(piece)) {
            break;
        }
        text.append(core::as_text(piece));
    }
    return false;
}

void Channel::wait_for_any(std::span<const Channel* const> channels,
                           std::chrono::milliseconds time) {
    // A read of no bytes ends when some arrive. Channels past the most are seen when the time is
    // up.
    std::list<Transfer> reads;
    std::vector<HANDLE> events;
    std::uint8_t unused = 0;
    for (const Channel* channel :
         channels.first(std::min<std::size_t>(channels.size(), MAXIMUM_WAIT_OBJECTS))) {
        events.push_back(
            reads.emplace_back(handle_of(channel->end_.descriptor_), std::span{&unused, 0})
                .event());
    }
    WaitForMultipleObjects(static_cast<DWORD>(events.size()), events.data(), FALSE,
                           static_cast<DWORD>(time.count()));
}

ChildProgram::ChildProgram() = default;
ChildProgram::~ChildProgram() = default;

// The shared files have names here, and so need no handing over.
std::error_code ChildProgram::start(std::vector<std::string> arguments,
                                    std::initializer_list<const ScratchFile*> /*shared*/) {
    const std::optional<path> program = find_program(arguments.front());
    if (!program) {
        return make_error_code(std::errc::no_such_file_or_directory);
    }
    // With no buffer, input that is left unread makes a write fail.
    Pipe pipe;
    std::error_code cause = pipe.open(0);
    cause = cause ? cause : input_.end_.adopt(descriptor_of(std::move(pipe.ours)));
    if (cause = cause ? cause : log_.create_in_memory(); cause) {
        return cause;
    }
    arguments.erase(arguments.begin());
    HANDLE log = handle_of(log_.descriptor_);
    auto process = std::make_unique<Process>();
    cause = process->start({*program, std::move(arguments), {pipe.theirs.get(), log, log}});
    process_ = cause ? nullptr : std::move(process);
    return cause;
}

std::string ChildProgram::finish() {
    if (!process_) {
        return "is not running";
    }
    input_.end_.abandon();
    if (const DWORD status = std::exchange(process_, nullptr)->wait(); status != 0) {
        return fmt::format("ended with status {}{}", static_cast<LONG>(status), printed());
    }
    return refused_input_ ? "stopped before the end of its input" + printed() : "";
}

WorkerProcess::WorkerProcess() = default;
WorkerProcess::~WorkerProcess() = default;

// The channel is the worker's standard input.
std::error_code WorkerProcess::start(std::vector<std::string> arguments) {
    Pipe pipe;
    std::error_code cause = pipe.open(1 << 16);
    if (cause = cause ? cause : channel_.end_.adopt(descriptor_of(std::move(pipe.ours))); cause) {
        return cause;
    }
    process_ = std::make_unique<Process>();
    return process_->start({.program = own_program(),
                            .arguments = std::move(arguments),
                            .streams = {pipe.theirs.get(), GetStdHandle(STD_OUTPUT_HANDLE),
                                        GetStdHandle(STD_ERROR_HANDLE)},
                            .shares_console = GetConsoleCP() != 0});
}

std::error_code WorkerProcess::join_parent(Channel& channel) {
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    return Pipe::is_one(input) ? channel.end_.adopt(HandleToLong(input))
                               : make_error_code(std::errc::bad_file_descriptor);
}

std::size_t WorkerProcess::resident_bytes() const {
    return process_ ? process_->resident_bytes() : 0;
}

std::string WorkerProcess::stop() {
    return describe_ending(process_ ? std::exchange(process_, nullptr)->kill() : 0);
}

} // namespace diorama::platform
