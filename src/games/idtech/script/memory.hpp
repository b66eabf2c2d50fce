// All that changes while scripts run, which is what a save holds.
#pragma once

#include "core/bytes.hpp"
#include "core/random.hpp"
#include "diorama/args.hpp"
#include "games/idtech/script/program.hpp"

namespace diorama::idtech::script {

/// Scripts hold these in floats, so they start again after the last that a float can count.
using ThreadId = std::uint32_t;
constexpr ThreadId last_thread_id = 1 << 24;

constexpr int signal_count = 10;

struct Frame {
    std::shared_ptr<const Body> body;
    std::size_t base = 0; ///< Of its locals on the thread's stack. Its operands follow them.
    std::size_t next = 0; ///< The instruction.
};

/// A thread's place in the queue.
struct Turn {
    Time scheduled_event{};
    std::uint64_t ticket = 0; ///< First come, first served.

    auto operator<=>(const Turn&) const = default;
};

struct Thread {
    enum class Status { running, queued, ended };

    ThreadId id = 0;
    std::string name;
    Status status = Status::running;
    std::vector<Frame> frames;
    std::vector<Value> stack;
    Args spawn_args;
    Turn turn;
    EntityId awaited_entity = EntityId::none;
    ThreadId awaited_thread = 0;

    /// A measure of its memory, in values.
    std::size_t weight() const {
        std::size_t values = stack.size() + frames.size();
        for (const auto& arg : spawn_args.all()) {
            // One that is copied from an entity can be of any length.
            values += 8 + (arg->key.size() + arg->value.size()) / (2 * longest_string + 1) * 2;
        }
        return values;
    }
};

struct Object {
    std::size_t type = 0;
    std::vector<Value> fields;
};

/// One call of `sys.onSignal`.
struct Listener {
    ThreadId thread = 0;
    std::size_t function = 0;
};

struct Memory {
    Time now{};
    core::Random random;
    std::vector<Value> globals;
    std::map<EntityId, Object> objects;
    ByName<std::string> cvars; ///< By lower-case name.
    std::map<std::pair<EntityId, int>, std::vector<Listener>> listeners;
    std::map<ThreadId, Thread> threads;
    std::map<Turn, ThreadId> queue;
    ThreadId last_id = 0;
    std::uint64_t tickets = 0;
    std::size_t queued_weight = 0;

    void enqueue(Thread& thread, Time scheduled_event) {
        thread.status = Thread::Status::queued;
        thread.turn = {scheduled_event, ++tickets};
        queue.emplace(thread.turn, thread.id);
        queued_weight += thread.weight();
    }

    void dequeue(Thread& thread) {
        thread.status = Thread::Status::running;
        queue.erase(thread.turn);
        queued_weight -= thread.weight();
    }
};

core::Bytes save(const Memory& memory, const Program& program);
/// The paths of the files that the program had. A damaged state gives as many as can be read.
std::vector<std::string> sources_in(core::ByteView bytes);
/// What it accepts is safe to run, however the bytes came about.
Result<Memory> restore(core::ByteView bytes, const Program& program, std::string_view file);

} // namespace diorama::idtech::script
