#include "games/idtech/script/runtime.hpp"

#include <fmt/core.h>

namespace diorama::idtech::script {
namespace {

/// How many turns of the greatest length fit in one tick.
constexpr std::size_t longest_turns_per_tick = 4;
/// Each entry through the host uses the C++ stack, so no limit can raise this.
constexpr std::size_t most_entries = 64;
constexpr std::size_t report_steps = 100;

Position position_of(const Frame& frame) {
    return frame.body->code[frame.next == 0 ? 0 : frame.next - 1].at;
}

} // namespace

Diagnostic Runtime::error_in(const Frame& frame, std::string code, std::string_view cause,
                             std::string advice) const {
    return error_at(program.sources, position_of(frame), std::move(code),
                    fmt::format("in {}: {}", frame.body->name, cause), std::move(advice));
}

std::string Runtime::place_of(const Thread& thread) const {
    // It goes into saves, so it has the game path and nothing of the user's folders.
    const Position at = position_of(thread.frames.back());
    return fmt::format("{}:{}", at.source < 0 ? no_file : program.sources[at.source].path, at.line);
}

void Runtime::report(Diagnostic diagnostic) {
    charge(report_steps);
    if (reported_.insert(to_string(diagnostic)).second) {
        host.report(std::move(diagnostic));
    }
}

void Runtime::warn(const Thread& thread, std::string code, std::string_view cause) {
    report(core::as_warning(error_in(thread.frames.back(), std::move(code), cause)));
}

void Runtime::stop(Thread& thread, std::string code, std::string_view cause, std::string advice) {
    thread.status = Thread::Status::ended;
    report(error_in(thread.frames.back(), std::move(code), cause, std::move(advice)));
}

void Runtime::end(Thread& thread) {
    if (thread.status == Thread::Status::queued) {
        memory.dequeue(thread);
        memory.threads.erase(ThreadId{thread.id});
    } else {
        thread.status = Thread::Status::ended;
    }
}

/// Null when there are too many threads.
Thread* Runtime::create(std::shared_ptr<const Body> body, std::vector<Value> arguments) {
    if (memory.threads.size() >= std::min<std::size_t>(limits_.script_threads, last_thread_id)) {
        return nullptr;
    }
    do {
        memory.last_id = memory.last_id % last_thread_id + 1;
    } while (memory.threads.contains(memory.last_id));
    Thread& thread = memory.threads[memory.last_id];
    thread.id = memory.last_id;
    thread.name = body->name;
    thread.stack = std::move(arguments);
    enter(thread, std::move(body), 0);
    return &thread;
}

Thread* Runtime::create_for(std::shared_ptr<const Body> body, EntityId self) {
    std::vector<Value> arguments;
    if (self != EntityId::none) {
        arguments.emplace_back(self);
    }
    Thread* const thread = create(body, std::move(arguments));
    if (!thread) {
        report(error_in(
            {std::move(body)}, "script-too-many-threads",
            fmt::format("it cannot start, since {} threads are alive", memory.threads.size()),
            "the limit is script_threads"));
    }
    return thread;
}

void Runtime::start_thread(Thread& parent, std::shared_ptr<const Body> body, std::size_t base) {
    if (active_.size() >= limits_.script_depth) {
        return stop(parent, "script-too-deep",
                    fmt::format("threads start each other more than {} deep without waiting",
                                limits_.script_depth),
                    "the limit is script_depth");
    }
    Thread* const thread =
        create(std::move(body), {parent.stack.begin() + base, parent.stack.end()});
    if (!thread) {
        return stop(parent, "script-too-many-threads",
                    fmt::format("it starts a thread while {} are alive", memory.threads.size()),
                    "the limit is script_threads");
    }
    parent.stack.resize(base);
    parent.stack.emplace_back(static_cast<float>(thread->id));
    active_.push_back(thread);
}

void Runtime::start(std::size_t function, EntityId self, std::span<const Value> more) {
    const Function& started = program.functions[function];
    const std::vector<Type>& parameters = started.signature.parameters;
    const bool takes_self =
        started.owner || (!parameters.empty() && parameters[0].kind == Kind::entity);
    if (Thread* const thread = create_for(started.body, takes_self ? self : EntityId::none)) {
        for (std::size_t i = 0;
             takes_self && !started.owner && i < more.size() && i + 1 < parameters.size(); ++i) {
            thread->stack[i + 1] = convert(more[i], held_as(parameters[i + 1].kind));
        }
        memory.enqueue(*thread, memory.now);
    }
}

void Runtime::run_at_once(std::shared_ptr<const Body> body, EntityId self) {
    if (entries_ >= most_entries || active_.size() >= limits_.script_depth) {
        report(error_in({std::move(body)}, "script-too-deep",
                        "it is not run, since scripts and entities call each other too deeply"));
    } else if (!body->statements && is_tick_spent()) {
        // This ends a chain of entities that each make the next one as they go.
        report(error_in({std::move(body)}, "script-runaway",
                        "it is not run, since scripts have run too long without a tick"));
    } else if (Thread* const thread = create_for(std::move(body), self)) {
        drive(*thread);
    }
}

bool Runtime::is_tick_spent() const {
    return tick_steps_ / longest_turns_per_tick >= limits_.script_steps;
}

/// The first runaway of a turn is stopped alone, so that whoever started it goes on. After a
/// second, all that run in this turn are stopped, or a loop could start runaways for ever.
void Runtime::stop_runaway(Thread& thread) {
    if (ran_away_) {
        for (Thread* const active : active_) {
            active->status = Thread::Status::ended;
        }
    } else {
        ran_away_ = true;
        tick_steps_ += steps_;
        steps_ = 0;
    }
    stop(thread, "script-runaway",
         fmt::format("it was stopped after {} steps without a wait", limits_.script_steps),
         "call sys.waitFrame() in the loop, or raise the limit script_steps");
}

void Runtime::drive(Thread& first) {
    const std::size_t below = active_.size();
    if (below == 0) {
        steps_ = 0;
        ran_away_ = false;
    }
    ++entries_;
    first.status = Thread::Status::running;
    active_.push_back(&first);
    while (active_.size() > below) {
        Thread& thread = *active_.back();
        if (thread.status != Thread::Status::running) {
            active_.pop_back();
            if (thread.status == Thread::Status::ended) {
                memory.threads.erase(ThreadId{thread.id});
            }
        } else if (++steps_ > limits_.script_steps) {
            stop_runaway(thread);
        } else {
            step(thread);
        }
    }
    --entries_;
    if (below == 0) {
        tick_steps_ += steps_;
    }
}

/// For a thread whose turn has come. If it is not to run, it is queued again or ended.
bool Runtime::is_ready(Thread& thread) {
    const Frame& first = thread.frames[0];
    const bool orphan = first.next == 0 && first.body->is_method &&
                        !memory.objects.contains(as<EntityId>(thread.stack[0]));
    const bool waits = memory.threads.contains(thread.awaited_thread) ||
                       (fresh(thread.awaited_entity) != Value{EntityId::none} &&
                        host.is_busy(thread.awaited_entity));
    if (orphan || thread.status == Thread::Status::ended) {
        memory.threads.erase(ThreadId{thread.id});
        return false;
    }
    if (waits) {
        memory.enqueue(thread, memory.now);
        return false;
    }
    thread.awaited_entity = EntityId::none;
    thread.awaited_thread = 0;
    return true;
}

void Runtime::tick(Time now) {
    if (ticking_ || is_running()) {
        return;
    }
    ticking_ = true;
    memory.now = std::max(memory.now, now);
    tick_steps_ = 0;
    reported_.clear();
    // Whatever is queued from here on is due no sooner than now, and so lies behind this.
    const Turn last{memory.now, memory.tickets};
    while (!memory.queue.empty() && memory.queue.begin()->first <= last) {
        Thread& thread = memory.threads.at(memory.queue.begin()->second);
        if (is_tick_spent()) {
            warn(thread, "script-overloaded",
                 "this thread and others are put off, since scripts do too much in one tick");
            break;
        }
        memory.dequeue(thread);
        if (is_ready(thread)) {
            drive(thread);
        }
    }
    tick_steps_ = 0;
    ticking_ = false;
}

} // namespace diorama::idtech::script
