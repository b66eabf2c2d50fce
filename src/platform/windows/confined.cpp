#include "platform/confined.hpp"

#include "platform/windows/launch.hpp"

namespace diorama::platform {
namespace {

using Clock = std::chrono::steady_clock;

std::filesystem::path own_module() {
    static const wchar_t within{};
    HMODULE module = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                           GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       &within, &module);
    return file_of(module);
}

/// Sends what the pipe takes, and closes it after the last byte, or once the child reads no more.
class Feeder {
public:
    Feeder(Handle pipe, core::ByteView input) : pipe_{std::move(pipe)}, rest_{input} { go_on(); }

    /// Null when there is nothing more to wait for.
    HANDLE event() const { return write_ ? write_->event() : nullptr; }

    void go_on() {
        if (write_ && write_->has_ended()) {
            rest_ = rest_.subspan(write_->finish().value_or(rest_.size()));
            write_.reset();
        }
        if (rest_.empty()) {
            pipe_.reset();
        } else if (!write_) {
            write_.emplace(pipe_.get(), rest_);
        }
    }

private:
    Handle pipe_;
    core::ByteView rest_;
    std::optional<Transfer> write_;
};

/// Sends the input and takes the output side by side. False when the time is up.
bool exchange(const Process& child, Feeder& input, HANDLE line, const Confinement& limits,
              core::Bytes& output) {
    const Clock::time_point deadline = Clock::now() + 8 * limits.processor_time;
    core::Bytes piece(std::size_t{1} << 18);
    std::optional<Transfer> read;
    // Windows holds the job to its memory, and Wine does not.
    while (output.size() <= limits.output_bytes && child.resident_bytes() <= limits.memory_bytes) {
        if (Clock::now() >= deadline || child.processor_time() >= limits.processor_time) {
            return false;
        }
        if (!read) {
            read.emplace(line, std::span{piece});
        }
        const std::array events{read->event(), input.event()};
        WaitForMultipleObjects(events[1] != nullptr ? 2 : 1, events.data(), FALSE, 100);
        input.go_on();
        if (read->has_ended()) {
            const std::optional<std::size_t> size = read->finish();
            if (!size) {
                break;
            }
            output.insert(output.end(), piece.data(), piece.data() + *size);
            read.reset();
        }
    }
    return true;
}

} // namespace

ConfinedRun run_confined(const HelperProgram& program, core::ByteView input,
                         const Confinement& limits) {
    constexpr DWORD buffer_bytes = 1 << 16;
    Pipe to_child;
    Pipe from_child;
    Process child;
    ConfinedRun run{to_child.open(buffer_bytes)};
    run.failure = run.failure ? run.failure : from_child.open(buffer_bytes);
    if (!run.failure) {
        run.failure =
            child.start({.program = own_module().replace_filename(wide(program.name + ".exe")),
                         .streams = {to_child.theirs.get(), from_child.theirs.get()},
                         .memory_bytes = limits.memory_bytes});
    }
    if (!run.failure) {
        to_child.theirs.reset();
        from_child.theirs.reset();
        Feeder feeder{std::move(to_child.ours), input};
        run.ran_out_of_time = !exchange(child, feeder, from_child.ours.get(), limits, run.output);
    }
    return run;
}

} // namespace diorama::platform
