// Other processes: a program that is fed, and workers.
#pragma once

#include "platform/file.hpp"

#include <chrono>
#include <memory>

namespace diorama::platform {

/// A running child, as each system knows it. Destroyed, it is killed.
class Process;

/// One end of a line between two processes.
class Channel {
public:
    /// False when the other end is closed. It raises no signal.
    bool send(core::ByteView bytes) const;
    /// Waits until `bytes` is filled. False when the other end closes first.
    bool receive(std::span<std::uint8_t> bytes) const;
    /// Appends what has arrived, without waiting. False when the other end is closed.
    bool receive_waiting(std::string& text) const;

    /// Returns when one of them has something to receive or is closed, or when the time is up.
    static void wait_for_any(std::span<const Channel* const> channels,
                             std::chrono::milliseconds time);

private:
    friend class ChildProgram;
    friend class WorkerProcess;

    File end_;
};

/// A program that is fed through its standard input. Destroyed while it runs, it is killed.
class ChildProgram {
public:
    ChildProgram();
    ~ChildProgram();
    ChildProgram(const ChildProgram&) = delete;
    ChildProgram& operator=(const ChildProgram&) = delete;

    /// Seeks `arguments[0]` on the PATH, and on Windows first beside this program, but never in the
    /// working folder. No shell is involved. The program can open each of `shared` that is not null
    /// by its `path_for_child`.
    std::error_code start(std::vector<std::string> arguments,
                          std::initializer_list<const ScratchFile*> shared = {});

    /// False when the program reads no longer.
    bool feed(core::ByteView bytes);

    /// Ends the input and waits. Empty after a success; otherwise how the program ended, and the
    /// start of what it printed. To leave input unread is a failure. Where the host keeps the
    /// status from being known, so is to print anything.
    std::string finish();

private:
    /// The first lines of what it printed, as one, after a colon.
    std::string printed() const;

    std::unique_ptr<Process> process_;
    bool refused_input_ = false;
    Channel input_;
    File log_;
};

/// This program once more, started to do work for this process. It outlives neither this object nor
/// this process.
class WorkerProcess {
public:
    WorkerProcess();
    ~WorkerProcess();
    WorkerProcess(const WorkerProcess&) = delete;
    WorkerProcess& operator=(const WorkerProcess&) = delete;

    /// `arguments` follow the program's name. They must lead it to call `join_parent`.
    std::error_code start(std::vector<std::string> arguments);
    /// In a worker: gives its end of the channel, and ties its life to its parent's.
    static std::error_code join_parent(Channel& channel);

    const Channel& channel() const { return channel_; }
    /// With the programs that it started.
    std::size_t resident_bytes() const;

    /// Kills it and the programs that it started, and answers with how it ended.
    std::string stop();

private:
    std::unique_ptr<Process> process_;
    Channel channel_;
};

} // namespace diorama::platform
