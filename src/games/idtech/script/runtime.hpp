// Runs a program's threads in turn, within the limits. interpreter.cpp has the instructions.
#pragma once

#include "games/idtech/script/machine.hpp"
#include "games/idtech/script/memory.hpp"

#include <set>

namespace diorama::idtech::script {

/// The host may call back in while it is being called. So no reference into the program or the
/// memory is kept across such a call, but to an active thread, which is never erased, and to its
/// own stack and bodies, which nothing else touches.
class Runtime {
public:
    Runtime(Host& level, const Limits& limits) : host{level}, limits_{limits} {}

    /// Queues a function. If its first parameter is an entity, that is `self`, and `more` follow.
    void start(std::size_t function, EntityId self, std::span<const Value> more = {});
    /// Runs a body as a thread, until it waits or ends.
    void run_at_once(std::shared_ptr<const Body> body, EntityId self);
    void tick(Time now);
    bool is_running() const { return !active_.empty(); }

    void end(Thread& thread);
    /// Ends a running thread with an error.
    void stop(Thread& thread, std::string code, std::string_view cause, std::string advice = {});
    void warn(const Thread& thread, std::string code, std::string_view cause);
    /// The file and line that a thread has reached.
    std::string place_of(const Thread& thread) const;
    /// Counts work that is worth many instructions.
    void charge(std::size_t steps) { steps_ += steps; }

    Host& host;
    Program program;
    Memory memory;

private:
    Thread* create(std::shared_ptr<const Body> body, std::vector<Value> arguments);
    Thread* create_for(std::shared_ptr<const Body> body, EntityId self);
    bool is_ready(Thread& thread);
    void drive(Thread& first);
    void stop_runaway(Thread& thread);
    bool is_tick_spent() const;
    Diagnostic error_in(const Frame& frame, std::string code, std::string_view cause,
                        std::string advice = {}) const;
    void report(Diagnostic diagnostic);

    void step(Thread& thread);
    void transform(Value& value, const Instruction& instruction);
    void access(Thread& thread, const Instruction& instruction);
    Value take_operand(Thread& thread, Operator what);
    void call_function(Thread& thread, const Call& call);
    void start_thread(Thread& parent, std::shared_ptr<const Body> body, std::size_t base);
    void call_event(Thread& thread, const Call& call);
    void enter(Thread& thread, std::shared_ptr<const Body> body, std::size_t base);
    /// Makes an entity that is gone null.
    Value fresh(Value value) const;
    Object* object_of(const Value& entity, std::size_t type);

    Limits limits_;
    /// The threads that have begun a turn and not finished it. Only the last one runs.
    std::vector<Thread*> active_;
    std::size_t entries_ = 0;    ///< Calls of `drive` on the C++ stack.
    std::size_t steps_ = 0;      ///< Of all the threads that have been active together.
    std::size_t tick_steps_ = 0; ///< Of earlier turns in this tick, or since it.
    bool ran_away_ = false;      ///< One of the threads that are active together has.
    bool ticking_ = false;
    std::set<std::string> reported_; ///< In this tick.
};

} // namespace diorama::idtech::script
