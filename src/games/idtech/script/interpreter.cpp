#include "games/idtech/script/runtime.hpp"
#include "games/idtech/script/sys_events.hpp"

#include <fmt/core.h>

#include <cmath>

namespace diorama::idtech::script {
namespace {

/// What a call of the host counts as.
constexpr std::size_t host_steps = 10;

Value take(Thread& thread) {
    Value value = std::move(thread.stack.back());
    thread.stack.pop_back();
    return value;
}

float& part_of(Vec3& vector, Part part) {
    return part == Part::x ? vector.x : part == Part::y ? vector.y : vector.z;
}

void leave(Thread& thread) {
    Value result = take(thread);
    thread.stack.resize(thread.frames.back().base);
    thread.stack.push_back(std::move(result));
    thread.frames.pop_back();
    if (thread.frames.empty()) {
        thread.status = Thread::Status::ended;
    }
}

} // namespace

Value Runtime::fresh(Value value) const {
    auto* const entity = std::get_if<EntityId>(&value);
    if (entity && *entity != EntityId::none && !host.args_of(*entity)) {
        *entity = EntityId::none;
    }
    return value;
}

/// Null unless the entity's object is of this type.
Object* Runtime::object_of(const Value& entity, std::size_t type) {
    const auto found = memory.objects.find(as<EntityId>(entity));
    return found != memory.objects.end() && program.derives(found->second.type, type)
               ? &found->second
               : nullptr;
}

void Runtime::step(Thread& thread) {
    Frame& frame = thread.frames.back();
    const Body& body = *frame.body;
    const Instruction& instruction = body.code[frame.next++];
    switch (instruction.op) {
    case Op::constant:
        thread.stack.push_back(body.constants[instruction.index]);
        break;
    case Op::find:
        thread.stack.emplace_back(
            host.find(std::get<std::string>(body.constants[instruction.index])));
        break;
    case Op::load:
    case Op::store:
    case Op::update:
        access(thread, instruction);
        break;
    case Op::combine: {
        const Value right = take_operand(thread, instruction.with);
        Value& left = thread.stack.back();
        left = combine(instruction.with, fresh(std::move(left)), right);
        break;
    }
    case Op::pop:
        thread.stack.pop_back();
        break;
    case Op::jump_unless:
        if (is_true(fresh(take(thread)))) {
            break;
        }
        [[fallthrough]];
    case Op::jump:
        frame.next = instruction.index;
        break;
    case Op::call:
        if (const Call& call = body.calls[instruction.index];
            call.to == Call::To::function || call.to == Call::To::method) {
            call_function(thread, call);
        } else {
            call_event(thread, call);
        }
        break;
    case Op::leave:
        leave(thread);
        break;
    default:
        transform(thread.stack.back(), instruction);
    }
}

void Runtime::transform(Value& value, const Instruction& instruction) {
    switch (instruction.op) {
    case Op::negate:
        value = combine(Operator::multiply, value, -1.0F);
        break;
    case Op::invert:
        value = from_bool(!is_true(fresh(value)));
        break;
    case Op::complement:
        value = static_cast<float>(~to_integer(as<float>(value)));
        break;
    case Op::truncate:
        value = std::trunc(as<float>(value));
        break;
    case Op::to_boolean:
        value = convert(value, Kind::boolean);
        break;
    case Op::to_string:
        value = convert(value, Kind::string);
        break;
    case Op::to_word:
        value = std::string{is_true(value) ? "true" : "false"};
        break;
    default:
        value = object_of(value, instruction.index) ? as<EntityId>(value) : EntityId::none;
    }
}

/// Pops the right side of an operator.
Value Runtime::take_operand(Thread& thread, Operator what) {
    if (divides_by_zero(what, thread.stack.back())) {
        warn(thread, "script-divide-by-zero", "this divides by zero");
    }
    return fresh(take(thread));
}

void Runtime::access(Thread& thread, const Instruction& instruction) {
    Value value = instruction.op == Op::load ? Value{} : take_operand(thread, instruction.with);
    Value of_nobody; // The fields of null read as zero, and forget what they are given.
    Value* variable = &of_nobody;
    if (instruction.storage == Storage::local) {
        variable = &thread.stack[thread.frames.back().base + instruction.index];
    } else if (instruction.storage == Storage::global) {
        variable = &memory.globals[instruction.index];
    } else if (const Field& field = program.fields[instruction.index];
               Object* const object = object_of(take(thread), field.owner)) {
        variable = &object->fields[field.slot];
    } else {
        of_nobody = zero_of(field.type.kind);
    }

    const bool whole = instruction.part == Part::whole;
    Value old = whole ? *variable : part_of(std::get<Vec3>(*variable), instruction.part);
    if (instruction.op == Op::load) {
        return thread.stack.push_back(std::move(old));
    }
    Value result =
        instruction.with == Operator::none ? value : combine(instruction.with, old, value);
    if (whole) {
        *variable = result;
    } else {
        part_of(std::get<Vec3>(*variable), instruction.part) = as<float>(result);
    }
    thread.stack.push_back(std::move(instruction.op == Op::store ? result : value));
}

/// The arguments lie on the stack from `base`.
void Runtime::enter(Thread& thread, std::shared_ptr<const Body> body, std::size_t base) {
    charge(body->locals.size());
    for (std::size_t i = thread.stack.size() - base; i < body->locals.size(); ++i) {
        thread.stack.push_back(zero_of(body->locals[i].type.kind));
    }
    thread.frames.push_back({std::move(body), base});
}

void Runtime::call_function(Thread& thread, const Call& call) {
    const std::size_t base = thread.stack.size() - call.arguments - (call.has_target ? 1 : 0);
    const Function* function = &program.functions[call.index];
    if (call.to == Call::To::method) {
        const Object* const object = object_of(thread.stack[base], *function->owner);
        if (!object) {
            thread.stack.resize(base);
            thread.stack.push_back(zero_of(call.result));
            return;
        }
        function = &program.functions[program.override_of(call.index, object->type)];
    }
    if (!function->body) {
        stop(thread, "script-undefined",
             fmt::format("it calls {}, which is declared but not defined", function->name));
    } else if (call.threaded) {
        start_thread(thread, function->body, base);
    } else if (thread.frames.size() >= limits_.script_depth) {
        stop(thread, "script-too-deep",
             fmt::format("calls are nested more than {} deep", limits_.script_depth),
             "the limit is script_depth");
    } else {
        enter(thread, function->body, base);
    }
}

void Runtime::call_event(Thread& thread, const Call& call) {
    std::vector<Value> arguments(std::make_move_iterator(thread.stack.end() - call.arguments),
                                 std::make_move_iterator(thread.stack.end()));
    thread.stack.resize(thread.stack.size() - call.arguments);
    const auto target = call.has_target ? as<EntityId>(fresh(take(thread))) : EntityId::none;
    thread.stack.push_back(zero_of(call.result));
    // An entity's own events are its waits, and those must not turn into a busy loop when it goes.
    if (call.has_target && target == EntityId::none && call.to != Call::To::own_event) {
        return;
    }
    if (call.to == Call::To::ignored_event) {
        charge(host_steps);
        return host.ignore(target, call.name);
    }
    arguments.resize(call.signature.size() - 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const char letter = call.signature[i + 1];
        arguments[i] = fresh(convert(arguments[i], kind_of_letter(letter)));
        if (letter == 'e' && !is_true(arguments[i])) {
            end(thread);
            return warn(
                thread, "script-null-entity",
                fmt::format("argument {} of {} is null, which ends the thread", i + 1, call.name));
        }
    }
    const std::size_t refusals = host.refusals();
    Value result;
    if (call.to == Call::To::own_event) {
        result = sys_events()[call.index].run({*this, thread, arguments});
    } else {
        charge(host_steps);
        result = host.send(target, call.name, arguments);
    }
    thread.stack.back() = convert(result, call.result);
    if (host.refusals() != refusals) {
        stop(thread, "script-out-of-memory", "it adds to a level that is at its limit of memory",
             "remove what is no longer needed, or raise the limit entities");
    }
}

} // namespace diorama::idtech::script
