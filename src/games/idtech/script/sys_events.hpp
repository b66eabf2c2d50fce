// The events of `sys` that need no level: threads, time, maths, strings, cvars and spawn arguments.
#pragma once

#include "games/idtech/script/runtime.hpp"

namespace diorama::idtech::script {

/// One call of an event, with arguments of its signature's types.
struct Request {
    Runtime& runtime;
    Thread& thread;
    std::span<const Value> arguments;

    float number(std::size_t i) const { return std::get<float>(arguments[i]); }
    const std::string& text(std::size_t i) const { return std::get<std::string>(arguments[i]); }
    Vec3 vector(std::size_t i) const { return std::get<Vec3>(arguments[i]); }
    EntityId entity(std::size_t i) const { return std::get<EntityId>(arguments[i]); }
};

struct SysEvent {
    std::string_view name;
    std::string_view signature;
    Value (*run)(const Request&);
};

std::span<const SysEvent> sys_events();
/// Those of them that work on numbers, vectors and strings.
std::span<const SysEvent> math_events();

} // namespace diorama::idtech::script
