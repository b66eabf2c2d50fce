#include "games/idtech/script/body_compiler.hpp"

#include <fmt/core.h>

#include <numeric>

namespace diorama::idtech::script {
namespace {

Signature signature_of(std::string_view letters) {
    Signature signature{{kind_of_letter(letters[0])}};
    for (const char letter : letters.substr(1)) {
        signature.parameters.push_back({kind_of_letter(letter)});
    }
    return signature;
}

} // namespace

BodyCompiler::Operand BodyCompiler::named_call(const std::string& name, Position at) {
    if (const auto method = program_.member(Symbol::Is::function, function_.owner, name)) {
        push_self(at);
        return function_call(*method, Call::To::method, at);
    }
    if (const auto function = program_.find(Symbol::Is::function, name, scope_)) {
        // A method that is named with its type is called as it is, and not virtually.
        if (const auto owner = program_.functions[*function].owner) {
            if (!program_.derives(function_.owner, *owner)) {
                words_.fail(at, fmt::format("{} is a method, and needs an object", name));
            }
            push_self(at);
        }
        return function_call(*function, Call::To::function, at);
    }
    if (function_.owner) {
        push_self(at);
        if (const auto result = event_call(name, true, at)) {
            return *result;
        }
    }
    words_.findings().lack(at, name,
                           fmt::format("no function called {} is declared before this", name),
                           program_.sys_events.contains(name) ? "write sys." + name : "");
    return {};
}

BodyCompiler::Operand BodyCompiler::function_call(std::size_t index, Call::To to, Position at) {
    const Function& callee = program_.functions[index];
    const std::size_t prefix = scope_of(callee.name).size();
    return finish_call({.to = to,
                        .index = index,
                        .name = callee.name.substr(prefix == 0 ? 0 : prefix + 2),
                        .has_target = callee.owner.has_value()},
                       callee.signature, at);
}

/// A script's own declaration says how the call is written; the values are fitted when it is made.
std::optional<BodyCompiler::Operand> BodyCompiler::event_call(const std::string& name,
                                                              bool has_target, Position at) {
    const ByName<NativeEvent>& natives = has_target ? program_.entity_events : program_.sys_events;
    const auto native = natives.find(name);
    const auto declared = program_.declared_events.find(name);
    const bool is_declared = declared != program_.declared_events.end();
    if (!is_declared && native == natives.end()) {
        return std::nullopt;
    }
    const Signature signature =
        is_declared ? declared->second : signature_of(native->second.signature);
    Call call{.to = Call::To::ignored_event, .name = name, .has_target = has_target};
    if (native != natives.end() && !native->second.is_ignored &&
        is_compatible(signature, native->second.signature)) {
        call.to = native->second.own ? Call::To::own_event : Call::To::host_event;
        call.index = native->second.own.value_or(0);
        call.signature = native->second.signature;
    }
    const Operand result = finish_call(std::move(call), signature, at);
    if (result.type.object) {
        emit(Op::cast, at, *result.type.object);
    }
    return result;
}

BodyCompiler::Operand BodyCompiler::finish_call(Call call, const Signature& signature,
                                                Position at) {
    const std::size_t held = pending_.size();
    if (call.has_target) {
        hold(Kind::entity);
    }
    const auto miscount = [&](std::string_view how) {
        words_.fail(here(), fmt::format("too {} arguments: {} takes {}", how, call.name,
                                        signature.parameters.size()));
    };
    words_.expect("(");
    for (const Type& parameter : signature.parameters) {
        if (words_.peek().is(")")) {
            miscount("few");
        } else if (call.arguments > 0) {
            words_.expect(",");
        }
        value_of_type(parameter, fmt::format("argument {} of {}", ++call.arguments, call.name));
        hold(parameter.kind);
    }
    if (words_.peek().is(",") || (call.arguments == 0 && !words_.peek().is(")"))) {
        miscount("many");
    }
    words_.expect(")");
    pending_.resize(held);
    call.result = signature.result.kind;
    call.ordinal = ++written_calls_;
    emit_call(std::move(call), at);
    return {signature.result};
}

void BodyCompiler::emit_call(Call call, Position at) {
    call.pending = pending_;
    call.stacked.resize(pending_.size());
    std::iota(call.stacked.begin(), call.stacked.end(), 0);
    call.resume = emit(Op::call, at, body_.calls.size()) + 1;
    body_.calls.push_back(std::move(call));
}

BodyCompiler::Operand BodyCompiler::thread_start() {
    const Cursor::Level level{words_};
    const Position at = here();
    const std::size_t first = body_.code.size();
    read(postfix());
    Call* const call = body_.code.size() > first && body_.code.back().op == Op::call
                           ? &body_.calls.back()
                           : nullptr;
    if (!call || call->threaded ||
        (call->to != Call::To::function && call->to != Call::To::method)) {
        words_.fail(at, "a thread must begin with the call of a script function or method");
        return {};
    }
    call->threaded = true;
    call->result = Kind::number;
    return {{Kind::number}};
}

/// Calls the parent's method of this name, if that is the method being compiled.
void BodyCompiler::call_inherited(std::string_view method) {
    if (!function_.owner || function_.name != qualified(scope_, method)) {
        return;
    }
    const auto parent = program_.object_types[*function_.owner].parent;
    if (const auto inherited = program_.member(Symbol::Is::function, parent, method);
        inherited && program_.functions[*inherited].signature.parameters.empty()) {
        push_self(here());
        emit_call({.index = *inherited, .has_target = true, .ordinal = Call::inherited}, here());
        emit(Op::pop, here());
    }
}

} // namespace diorama::idtech::script
