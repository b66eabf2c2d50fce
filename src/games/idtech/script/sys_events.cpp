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

Value get_cvar(In in) {
    const auto found = in.runtime.memory.cvars.find(core::lower_case(in.text(0)));
    return found == in.runtime.memory.cvars.end() ? std::string{} : found->second;
}

Value set_cvar(In in) {
    auto& cvars = in.runtime.memory.cvars;
    const std::string name = core::lower_case(in.text(0));
    if (cvars.size() >= most_keys && !cvars.contains(name)) {
        return fail(in, fmt::format("there are {} cvars already", most_keys));
    }
    cvars[name] = in.text(1);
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

/// The part of the first argument that lies in this range.
Value cut(In in, std::int64_t first, std::int64_t count) {
    const std::string& text = in.text(0);
    return text.substr(std::clamp<std::int64_t>(first, 0, std::ssize(text)),
                       std::max<std::int64_t>(count, 0));
}

Value right_part(In in) {
    const std::int64_t count = to_integer(in.number(1));
    return cut(in, std::ssize(in.text(0)) - count, count);
}

Value to_float(In in) {
    float number = 0;
    core::read_floats(in.text(0), {&number, 1});
    return number;
}

/// Whole right angles come out exact.
float sine(double degrees) {
    const double turned = std::remainder(degrees, 360);
    return std::abs(turned) == 180 ? 0
                                   : static_cast<float>(std::sin(turned * std::numbers::pi / 180));
}

float cosine(double degrees) {
    return sine(degrees + 90);
}

float in_degrees(double radians) {
    return static_cast<float>(radians * 180 / std::numbers::pi);
}

glm::vec3 vec(In in, std::size_t i) {
    return core::to_glm(in.vector(i));
}

/// Forward, right and up, for pitch, yaw and roll.
std::array<Vec3, 3> axes_of(Vec3 angles) {
    const float sp = sine(angles.x);
    const float cp = cosine(angles.x);
    const float sy = sine(angles.y);
    const float cy = cosine(angles.y);
    const float sr = sine(angles.z);
    const float cr = cosine(angles.z);
    return {{{cp * cy, cp * sy, -sp},
             {cr * sy - sr * sp * cy, -sr * sp * sy - cr * cy, -sr * cp},
             {cr * sp * cy + sr * sy, cr * sp * sy - sr * cy, cr * cp}}};
}

Value to_angles(In in) {
    const Vec3 way = in.vector(0);
    const double level = std::hypot(double{way.x}, double{way.y});
    const float yaw = level == 0 ? 0 : in_degrees(std::atan2(double{way.y}, double{way.x}));
    return Vec3{-in_degrees(std::atan2(double{way.z}, level)), yaw < 0 ? yaw + 360 : yaw, 0};
}

double ratio(In in) {
    return core::clamp_finite(in.number(0), -1.0F, 1.0F);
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
    {"getcvar", "ss", get_cvar},
    {"setcvar", "-ss", set_cvar},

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

    {"strLength", "fs", [](In in) -> Value { return static_cast<float>(in.text(0).size()); }},
    {"strLeft", "ssf", [](In in) { return cut(in, 0, to_integer(in.number(1))); }},
    {"strRight", "ssf", right_part},
    {"strSkip", "ssf", [](In in) { return cut(in, to_integer(in.number(1)), longest_string); }},
    {"strMid", "ssff",
     [](In in) { return cut(in, to_integer(in.number(1)), to_integer(in.number(2))); }},
    {"strToFloat", "fs", to_float},

    {"random", "ff", [](In in) -> Value { return in.runtime.memory.random.unit() * in.number(0); }},
    {"sin", "ff", [](In in) -> Value { return sine(in.number(0)); }},
    {"cos", "ff", [](In in) -> Value { return cosine(in.number(0)); }},
    {"asin", "ff", [](In in) -> Value { return in_degrees(std::asin(ratio(in))); }},
    {"acos", "ff", [](In in) -> Value { return in_degrees(std::acos(ratio(in))); }},
    {"sqrt", "ff", [](In in) -> Value { return std::sqrt(std::max(in.number(0), 0.0F)); }},
    {"pow", "fff", [](In in) -> Value { return std::pow(in.number(0), in.number(1)); }},
    {"log", "ff", [](In in) -> Value { return std::log(in.number(0)); }},
    {"floor", "ff", [](In in) -> Value { return std::floor(in.number(0)); }},
    {"ceil", "ff", [](In in) -> Value { return std::ceil(in.number(0)); }},
    {"min", "fff", [](In in) -> Value { return std::min(in.number(0), in.number(1)); }},
    {"max", "fff", [](In in) -> Value { return std::max(in.number(0), in.number(1)); }},

    {"vecLength", "fv", [](In in) -> Value { return glm::length(vec(in, 0)); }},
    {"vecNormalize", "vv",
     [](In in) -> Value { return core::plain(core::unit_or(vec(in, 0), {})); }},
    {"DotProduct", "fvv", [](In in) -> Value { return glm::dot(vec(in, 0), vec(in, 1)); }},
    {"CrossProduct", "vvv",
     [](In in) -> Value { return core::plain(glm::cross(vec(in, 0), vec(in, 1))); }},
    {"angToForward", "vv", [](In in) -> Value { return axes_of(in.vector(0))[0]; }},
    {"angToRight", "vv", [](In in) -> Value { return axes_of(in.vector(0))[1]; }},
    {"angToUp", "vv", [](In in) -> Value { return axes_of(in.vector(0))[2]; }},
    {"VecToAngles", "vv", to_angles},
});

} // namespace

std::span<const SysEvent> sys_events() {
    return events;
}

} // namespace diorama::idtech::script
