#include "games/idtech/script/machine.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "games/idtech/script/compiler.hpp"
#include "games/idtech/script/runtime.hpp"

#include <algorithm>

namespace diorama::idtech::script {
namespace {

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

std::optional<vfs::Location> game_script(const vfs::FileSystem& files) {
    for (const char* path : {"script/tdm_main.script", "script/doom_main.script",
                             "script/tdm_custom_scripts.script"}) {
        if (std::optional<vfs::Location> found = files.find(path)) {
            return found;
        }
    }
    return std::nullopt;
}

bool has_main_script(const vfs::FileSystem& files) {
    return files.find("script/tdm_main.script") || files.find("script/doom_main.script");
}

struct Machine::State : Runtime {
    State(Host& level, const vfs::FileSystem& mounted)
        : Runtime{level, mounted.limits()}, files{mounted} {}

    const vfs::FileSystem& files;
    std::set<EntityId> leaving; ///< Their `destroy` is running.
};

Machine::Machine(Host& host, HostEvents events, const vfs::FileSystem& files, std::uint64_t seed)
    : state_{std::make_unique<State>(host, files)} {
    state_->memory.random = core::Random{seed};
    state_->program = empty_program(std::move(events));
}

Machine::~Machine() = default;

Result<> Machine::compile(const vfs::File& file) {
    Compiled compiled = compile_file(state_->program, file, state_->files);
    std::ranges::for_each(compiled.warnings,
                          [this](const Diagnostic& one) { state_->host.report(one); });
    if (compiled.error) {
        return *compiled.error;
    }
    std::vector<Value>& globals = state_->memory.globals;
    while (globals.size() < compiled.program.globals.size()) {
        globals.push_back(compiled.program.globals[globals.size()].initial);
    }
    state_->program = std::move(compiled.program);
    return {};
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

std::string Machine::method_of(EntityId entity, std::string_view name) const {
    const auto object = state_->memory.objects.find(entity);
    const auto method = object == state_->memory.objects.end()
                            ? std::nullopt
                            : defined_method(state_->program, object->second.type, name);
    return method ? state_->program.functions[*method].name : "";
}

bool Machine::start(std::string_view function, EntityId self, std::span<const ScriptValue> more) {
    const auto found = state_->program.find(Symbol::Is::function, function);
    if (!found || !state_->program.functions[*found].body) {
        return false;
    }
    state_->start(*found, self, more);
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
