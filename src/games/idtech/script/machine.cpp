#include "games/idtech/script/machine.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "games/idtech/script/compiler.hpp"
#include "games/idtech/script/preprocessor.hpp"
#include "games/idtech/script/sys_events.hpp"

namespace diorama::idtech::script {
namespace {

void add_events(ByName<NativeEvent>& table, std::vector<ScriptEvent>& events) {
    for (ScriptEvent& event : events) {
        table.emplace(std::move(event.name),
                      NativeEvent{event.signature.empty() ? "-" : std::move(event.signature)});
    }
}

/// Passes on a compilation's warnings, and gives its error.
Result<> conclude(const Findings& findings, Host& host) {
    for (const Diagnostic& warning : findings.warnings()) {
        host.report(warning);
    }
    return findings.error() ? Result<>{*findings.error()} : Result<>{};
}

/// The method, when it has a body.
std::optional<std::size_t> defined_method(const Program& program, std::size_t type,
                                          std::string_view name) {
    const auto method = program.member(Symbol::Is::function, type, name);
    return method && program.functions[*method].body ? method : std::nullopt;
}

} // namespace

struct Machine::State : Runtime {
    State(Host& level, const vfs::FileSystem& mounted)
        : Runtime{level, mounted.limits()}, files{mounted} {}

    const vfs::FileSystem& files;
    std::set<EntityId> leaving; ///< Their `destroy` is running.
};

Machine::Machine(Host& host, HostEvents events, const vfs::FileSystem& files, std::uint64_t seed)
    : state_{std::make_unique<State>(host, files)} {
    state_->memory.random = core::Random{seed};
    Program& program = state_->program;
    program.macros = built_in_macros();
    for (std::size_t i = 0; const SysEvent& event : sys_events()) {
        program.sys_events.emplace(event.name, NativeEvent{std::string{event.signature}, i++});
    }
    // Methods write these two with no prefix.
    for (const char* const name : {"wait", "waitFrame"}) {
        program.entity_events.emplace(name, program.sys_events.at(name));
    }
    add_events(program.sys_events, events.of_sys);
    add_events(program.entity_events, events.of_entities);
}

Machine::~Machine() = default;

Result<> Machine::compile(const vfs::File& file) {
    Program grown = state_->program;
    grown.macros = built_in_macros();
    Findings findings{grown.sources};
    compile_declarations(preprocess(file, state_->files, grown.sources, grown.macros, findings),
                         grown, findings);
    if (!findings.error()) {
        std::vector<Value>& globals = state_->memory.globals;
        while (globals.size() < grown.globals.size()) {
            globals.push_back(grown.globals[globals.size()].initial);
        }
        state_->program = std::move(grown);
    }
    return conclude(findings, state_->host);
}

Result<> Machine::execute(std::string_view statements) {
    Findings findings{state_->program.sources};
    auto body = compile_statements(statements, state_->program, findings);
    Result<> result = conclude(findings, state_->host);
    if (result) {
        state_->run_at_once(std::move(body), EntityId::none);
    }
    return result;
}

bool Machine::start(std::string_view function, EntityId self) {
    const auto found = state_->program.find(Symbol::Is::function, function);
    if (!found || !state_->program.functions[*found].body) {
        return false;
    }
    state_->start(*found, self);
    return true;
}

bool Machine::give_object(EntityId entity, std::string_view type) {
    const Program& program = state_->program;
    const auto found = program.find(Symbol::Is::object_type, type);
    if (!found || entity == EntityId::none) {
        return false;
    }
    Object object{*found};
    for (const std::size_t field : program.fields_of(*found)) {
        object.fields.push_back(zero_of(program.fields[field].type.kind));
    }
    state_->charge(object.fields.size());
    state_->memory.objects[entity] = std::move(object);
    if (const auto init = defined_method(program, *found, "init")) {
        state_->start(*init, entity);
    }
    return true;
}

std::size_t Machine::object_bytes(EntityId entity) const {
    const auto object = state_->memory.objects.find(entity);
    if (object == state_->memory.objects.end()) {
        return 0;
    }
    std::size_t bytes = 0;
    for (const Value& field : object->second.fields) {
        bytes += 2 * sizeof(Value) + (kind_of(field) == Kind::string ? 2 * longest_string : 0);
    }
    return bytes;
}

void Machine::raise(EntityId entity, Signal signal) {
    if (const auto raised = state_->memory.listeners.extract({entity, static_cast<int>(signal)})) {
        for (const Listener& listener : raised.mapped()) {
            state_->start(listener.function, entity);
        }
    }
}

void Machine::release(EntityId entity) {
    if (!state_->leaving.insert(entity).second) {
        return;
    }
    raise(entity, Signal::removed);
    Memory& memory = state_->memory;
    if (const auto object = memory.objects.find(entity); object != memory.objects.end()) {
        if (const auto destroy = defined_method(state_->program, object->second.type, "destroy")) {
            state_->run_at_once(state_->program.functions[*destroy].body, entity);
        }
    }
    memory.objects.erase(entity);
    memory.listeners.erase(memory.listeners.lower_bound({entity, 0}),
                           memory.listeners.lower_bound({entity, signal_count}));
    state_->leaving.erase(entity);
}

void Machine::run(Time now) {
    state_->tick(now);
}

bool Machine::idle() const {
    return state_->memory.threads.empty();
}

std::string Machine::cvar(std::string_view name) const {
    const auto found = state_->memory.cvars.find(core::lower_case(name));
    return found == state_->memory.cvars.end() ? std::string{} : found->second;
}

void Machine::set_cvar(std::string_view name, std::string value) {
    state_->memory.cvars[core::lower_case(name)] = std::move(value);
}

core::Bytes Machine::save() const {
    return script::save(state_->memory, state_->program);
}

Result<> Machine::restore(core::ByteView bytes, std::string_view file) {
    if (state_->is_running()) {
        return core::caller_error("script-running", file,
                                  "scripts cannot be restored while one of them runs");
    }
    auto memory = script::restore(bytes, state_->program, file);
    DIORAMA_TRY(memory);
    state_->memory = *std::move(memory);
    return {};
}

} // namespace diorama::idtech::script
