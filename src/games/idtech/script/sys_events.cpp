#include "games/idtech/script/sys_events.hpp"

#include "core/math.hpp"
#include "core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace diorama::idtech::script {
namespace {

using In = const Request&;

constexpr float tick_seconds = 0.016F;
constexpr std::size_t spawn_steps = 100;
constexpr std::size_t most_keys = 4'096; ///< Cvars, or one thread's spawn arguments.
constexpr std::size_t most_listeners = 64;
constexpr std::size_t most_awaited_signals = 65'536;
constexpr std::size_t most_queued_weight = std::size_t{1} << 22;

Value fail(In in, std::string_view cause) {
    in.runtime.stop(in.thread, "script-error", cause);
    return {};
}

/// Gives way until the next tick at the soonest.
Value pause(In in, Time delay = {}) {
    if (in.runtime.memory.queued_weight + in.thread.weight() > most_queued_weight) {
        return fail(in, "waiting threads hold too many variables");
    }
    std::vector<Value>& stack = in.thread.stack;
    if (stack.capacity() > 4 * stack.size() + 64) {
        stack.shrink_to_fit();
    }
    if (in.thread.status == Thread::Status::running) {
        in.runtime.memory.enqueue(in.thread, in.runtime.memory.now + delay);
    }
    return {};
}

Value wait(In in) {
    return pause(in,
                 std::chrono::round<std::chrono::milliseconds>(core::from_seconds(in.number(0))));
}

Value wait_for(In in) {
    if (!in.runtime.host.is_busy(in.entity(0))) {
        return {};
    }
    in.thread.awaited_entity = in.entity(0);
    return pause(in);
}

Thread* thread_numbered(In in) {
    const auto found = in.runtime.memory.threads.find(to_integer(in.number(0)));
    return found == in.runtime.memory.threads.end() ? nullptr : &found->second;
}

Value wait_for_thread(In in) {
    const Thread* const other = thread_numbered(in);
    if (!other || other == &in.thread) {
        return {};
    }
    in.thread.awaited_thread = other->id;
    return pause(in);
}

Value terminate(In in) {
    if (Thread* const other = thread_numbered(in)) {
        in.runtime.end(*other);
    }
    return {};
}

Value kill_threads(In in) {
    const std::string prefix = in.text(0).substr(0, in.text(0).find('*'));
    auto& threads = in.runtime.memory.threads;
    in.runtime.charge(threads.size() / 8);
    for (auto next = threads.begin(); next != threads.end();) {
        if (Thread& thread = (next++)->second; thread.name.starts_with(prefix)) {
            in.runtime.end(thread);
        }
    }
    return {};
}

Value name_thread(In in) {
    in.thread.name = in.text(0);
    return {};
}

Value warn(In in) {
    in.runtime.warn(in.thread, "script-warning", in.text(0));
    return {};
}

Value print(In in, std::string_view end) {
    in.runtime.host.print(in.text(0) + std::string{end});
    return {};
}

Value clear_signal(In in) {
    auto& listeners = in.runtime.memory.listeners;
    const auto found = listeners.find({in.entity(1), to_integer(in.number(0))});
    if (found != listeners.end()) {
        std::erase_if(found->second, [&](Listener one) { return one.thread == in.thread.id; });
    }
    return {};
}

Value on_signal(In in) {
    const Program& program = in.runtime.program;
    const auto function = program.find(Symbol::Is::function, in.text(2),
                                       scope_of(in.thread.frames.back().body->name));
    const int signal = to_integer(in.number(0));
    if (!function || !program.functions[*function].body) {
        return fail(in, fmt::format("there is no function called {} for the signal", in.text(2)));
    }
    if (signal < 0 || signal >= signal_count) {
        in.runtime.warn(in.thread, "script-signal-unknown",
                        fmt::format("signal {} is never raised", signal));
        return {};
    }
    auto& awaited = in.runtime.memory.listeners;
    if (awaited.size() >= most_awaited_signals && !awaited.contains({in.entity(1), signal})) {
        return fail(in, fmt::format("{} signals are waited for already", most_awaited_signals));
    }
    clear_signal(in);
    std::vector<Listener>& listeners = awaited[{in.entity(1), signal}];
    if (listeners.size() >= most_listeners) {
        return fail(in, fmt::format("{} threads wait for this signal already", most_listeners));
    }
    listeners.push_back({in.thread.id, *function});
    return {};
}

std::string kept(In in, const std::string& name) {
    const auto found = in.runtime.memory.cvars.find(core::lower_case(name));
    return found == in.runtime.memory.cvars.end() ? std::string{} : found->second;
}

Value keep(In in, const std::string& key) {
    auto& cvars = in.runtime.memory.cvars;
    const std::string name = core::lower_case(key);
    if (cvars.size() >= most_keys && !cvars.contains(name)) {
        return fail(in, fmt::format("there are {} cvars already", most_keys));
    }
    cvars[name] = in.text(1);
    return {};
}

/// The arguments that outlast a map lie among the cvars, under names that no cvar has.
constexpr std::string_view persistent_prefix = "persistent ";

std::string persistent_key(In in) {
    return std::string{persistent_prefix} + in.text(0);
}

Vec3 persistent_numbers(In in) {
    std::array<float, 3> parts{};
    core::read_floats(kept(in, persistent_key(in)), parts);
    return {parts[0], parts[1], parts[2]};
}

Value clear_persistent(In in) {
    in.runtime.charge(in.runtime.memory.cvars.size() / 8);
    std::erase_if(in.runtime.memory.cvars,
                  [](const auto& one) { return one.first.starts_with(persistent_prefix); });
    return {};
}

Value set_spawn_arg(In in) {
    Args& args = in.thread.spawn_args;
    if (args.all().size() >= most_keys && !args.find(in.text(0))) {
        return fail(in, fmt::format("there are {} spawn arguments already", most_keys));
    }
    in.runtime.charge(spawn_steps / 10);
    args.set(in.text(0), in.text(1), in.runtime.place_of(in.thread));
    return {};
}

Value copy_spawn_args(In in) {
    if (const Args* const args = in.runtime.host.args_of(in.entity(0))) {
        for (const auto& arg : args->all()) {
            // By its size, which bounds what threads can copy before they wait.
            in.runtime.charge(3 + (arg->key.size() + arg->value.size()) / 32);
            in.thread.spawn_args.set(arg->key, arg->value, arg->origin);
        }
    }
    return {};
}

Value spawn(In in) {
    in.runtime.charge(spawn_steps);
    return in.runtime.host.spawn(in.text(0), std::exchange(in.thread.spawn_args, {}));
}

constexpr auto events = std::to_array<SysEvent>({
    {"wait", "-f", wait},
    {"waitFrame", "-", [](In in) { return pause(in); }},
    {"waitFor", "-e", wait_for},
    {"waitForThread", "-f", wait_for_thread},
    {"terminate", "-f", terminate},
    {"killthread", "-s", kill_threads},
    {"threadname", "-s", name_thread},
    {"onSignal", "-fes", on_signal},
    {"clearSignalThread", "-fe", clear_signal},

    {"getTime", "f",
     [](In in) -> Value {
         return static_cast<float>(core::to_milliseconds(in.runtime.memory.now) / 1000);
     }},
    {"getFrameTime", "f", [](In) -> Value { return tick_seconds; }},
    {"getTicsPerSecond", "f", [](In) -> Value { return 62.5F; }},

    {"print", "-s", [](In in) { return print(in, ""); }},
    {"println", "-s", [](In in) { return print(in, "\n"); }},
    {"warning", "-s", warn},
    {"error", "-s", [](In in) { return fail(in, in.text(0)); }},
    {"assert", "-f",
     [](In in) { return in.number(0) != 0 ? Value{} : fail(in, "an assertion failed"); }},
    {"getcvar", "ss", [](In in) -> Value { return kept(in, in.text(0)); }},
    {"setcvar", "-ss", [](In in) { return keep(in, in.text(0)); }},

    {"getEntity", "Es", [](In in) -> Value { return in.runtime.host.find(in.text(0)); }},
    {"spawn", "Es", spawn},
    {"setSpawnArg", "-ss", set_spawn_arg},
    {"copySpawnArgs", "-e", copy_spawn_args},
    {"SpawnString", "sss",
     [](In in) -> Value { return std::string{in.thread.spawn_args.text(in.text(0), in.text(1))}; }},
    {"SpawnFloat", "fsf",
     [](In in) -> Value { return in.thread.spawn_args.number(in.text(0), in.number(1)); }},
    {"SpawnVector", "vsv",
     [](In in) -> Value { return in.thread.spawn_args.vector(in.text(0), in.vector(1)); }},

    {"pause", "-", [](In in) { return pause(in); }},
    {"waitForRender", "-e", [](In in) { return pause(in); }},
    {"setPersistantArg", "-ss", [](In in) { return keep(in, persistent_key(in)); }},
    {"getPersistantString", "ss", [](In in) -> Value { return kept(in, persistent_key(in)); }},
    {"getPersistantFloat", "fs", [](In in) -> Value { return persistent_numbers(in).x; }},
    {"getPersistantVector", "vs", [](In in) -> Value { return persistent_numbers(in); }},
    {"clearPersistantArgs", "-", clear_persistent},
});

} // namespace

std::span<const SysEvent> sys_events() {
    static const std::vector<SysEvent> all = [] {
        std::vector<SysEvent> joined{events.begin(), events.end()};
        std::ranges::copy(math_events(), std::back_inserter(joined));
        return joined;
    }();
    return all;
}

} // namespace diorama::idtech::script
