// The saved form of a Memory. It speaks only of what the source says, never of compiled code, and
// is fitted to whatever code the compiler makes of that source now. docs/scripts.md gives the
// layout.
#include "core/diagnostics.hpp"
#include "core/try.hpp"
#include "games/idtech/script/compiler.hpp"
#include "games/idtech/script/memory.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::idtech::script {
namespace {

constexpr std::uint32_t version = 1;
/// The place of a thread that has not begun.
constexpr std::uint32_t before_start = 0;

class Saver {
public:
    Saver(const Memory& memory, const Program& program) : memory_{memory}, program_{program} {}

    core::Bytes save() {
        out_.write(version);
        count(program_.sources.size());
        for (const Source& source : program_.sources) {
            text(source.path);
            out_.write(source.hash);
        }
        out_.write<std::int64_t>(memory_.now.count());
        out_.write(std::bit_cast<std::uint64_t>(memory_.random));
        out_.write(memory_.last_id);
        count(memory_.cvars.size());
        for (const auto& [name, setting] : memory_.cvars) {
            text(name);
            text(setting);
        }
        variables(program_.globals, memory_.globals);
        objects();
        listeners();
        count(memory_.queue.size());
        for (const auto& [turn, id] : memory_.queue) {
            thread(memory_.threads.at(id));
        }
        return out_.finish();
    }

private:
    void count(std::size_t number) { out_.write(static_cast<std::uint32_t>(number)); }

    void text(std::string_view bytes) {
        count(bytes.size());
        out_.write_bytes(core::as_bytes(bytes));
    }

    void value(const Value& held) {
        out_.write(kind_of(held));
        if (const auto* number = std::get_if<float>(&held)) {
            out_.write(*number);
        } else if (const auto* string = std::get_if<std::string>(&held)) {
            text(*string);
        } else if (const auto* vector = std::get_if<Vec3>(&held)) {
            out_.write(*vector);
        } else {
            out_.write(as<EntityId>(held));
        }
    }

    template <class T>
    void variables(const std::vector<T>& declared, std::span<const Value> values) {
        count(declared.size());
        for (std::size_t i = 0; i < declared.size(); ++i) {
            text(declared[i].name);
            value(values[i]);
        }
    }

    void objects() {
        count(memory_.objects.size());
        for (const auto& [entity, object] : memory_.objects) {
            out_.write(entity);
            text(program_.object_types[object.type].name);
            count(object.fields.size());
            for (const std::size_t field : program_.fields_of(object.type)) {
                text(program_.fields[field].name);
                value(object.fields[program_.fields[field].slot]);
            }
        }
    }

    void listeners() {
        count(memory_.listeners.size());
        for (const auto& [signal, waiting] : memory_.listeners) {
            out_.write(signal.first);
            count(signal.second);
            count(waiting.size());
            for (const Listener& listener : waiting) {
                out_.write(listener.thread);
                text(program_.functions[listener.function].name);
            }
        }
    }

    void thread(const Thread& saved) {
        out_.write(saved.id);
        text(saved.name);
        out_.write<std::int64_t>(saved.turn.scheduled_event.count());
        out_.write(saved.awaited_entity);
        out_.write(saved.awaited_thread);
        count(saved.spawn_args.all().size());
        for (const auto& arg : saved.spawn_args.all()) {
            text(arg->key);
            text(arg->value);
            text(arg->origin);
        }
        count(saved.frames.size());
        for (const Frame& one : saved.frames) {
            frame(one, std::span{saved.stack}.subspan(one.base));
        }
    }

    void frame(const Frame& saved, std::span<const Value> stack) {
        const Body& body = *saved.body;
        text(body.statements ? "" : body.name);
        if (body.statements) {
            text(*body.statements);
        }
        variables(body.locals, stack);
        const auto call = std::ranges::find(body.calls, saved.next, &Call::resume);
        if (call == body.calls.end()) {
            out_.write(before_start);
            return count(0);
        }
        out_.write(call->ordinal);
        std::vector<Value> pending(call->pending.size());
        std::ranges::transform(call->pending, pending.begin(), zero_of);
        for (std::size_t i = 0; i < call->stacked.size(); ++i) {
            pending[call->stacked[i]] = stack[body.locals.size() + i];
        }
        count(pending.size());
        for (const Value& operand : pending) {
            value(operand);
        }
    }

    const Memory& memory_;
    const Program& program_;
    core::ByteWriter out_;
};

Value initial_value(const Variable& variable) {
    return zero_of(variable.type.kind);
}

Value initial_value(const Global& global) {
    return global.initial;
}

bool calls_script(const Call& call) {
    return call.to == Call::To::function || call.to == Call::To::method;
}

/// After the first fault it reads only zeros, so every loop ends.
class Restorer {
public:
    Restorer(core::ByteView bytes, const Program& program, std::string_view file)
        : in_{bytes}, program_{program}, file_{file} {}

    Result<Memory> restore() {
        const auto found = in_.read<std::uint32_t>();
        if (found > version) {
            return core::error("save-newer", {file_},
                               fmt::format("its scripts are saved in version {}, and this release "
                                           "reads up to version {}",
                                           found, version),
                               "open it with a newer release");
        }
        require(found != 0, "it has no version");
        DIORAMA_TRY(compare_sources());
        memory_.now = time();
        memory_.random = core::Random{in_.read<std::uint64_t>()};
        memory_.last_id = in_.read<ThreadId>();
        repeat([&] {
            const std::string name = text();
            memory_.cvars[name] = text();
        });
        variables(program_.globals, memory_.globals);
        repeat([&] { object(); });
        repeat([&] { listeners(); });
        repeat([&] { thread(); });
        require(in_.remaining() == 0, "it goes on past its end");
        if (in_.failed()) {
            return core::error("save-damaged", {file_},
                               fmt::format("the state of its scripts is damaged: {}", fault_));
        }
        return std::move(memory_);
    }

private:
    bool require(bool sound, std::string_view fault) {
        if (!sound && !in_.failed()) {
            fault_ = fault;
            in_.take(in_.remaining() + 1);
        }
        return !in_.failed();
    }

    std::uint32_t count() { return in_.read<std::uint32_t>(); }
    std::string text() { return std::string{core::as_text(in_.take(count()))}; }

    template <class Read>
    void repeat(Read read) {
        for (std::uint32_t left = count(); left > 0 && !in_.failed(); --left) {
            read();
        }
    }

    Time time() {
        const auto microseconds = in_.read<std::int64_t>();
        require(microseconds >= 0 && microseconds < INT64_MAX / 2, "a time is out of range");
        return Time{microseconds};
    }

    Value value() {
        const auto kind = in_.read<Kind>();
        switch (kind) {
        case Kind::number:
            return in_.read<float>();
        case Kind::string:
            return convert(text(), kind);
        case Kind::vector:
            return in_.read<Vec3>();
        default:
            require(kind == Kind::entity, "a value has no type");
            return in_.read<EntityId>();
        }
    }

    /// The types of an event's arguments are not in the source, and may have been corrected since.
    Value fitted(const Value& saved, Kind kind) {
        require(is_convertible(kind_of(saved), kind), "a value has the wrong type");
        return convert(saved, held_as(kind));
    }

    /// Appends a value for each variable, in the order in which they are declared. The sources are
    /// the same, so a variable that only one side has was added or dropped by a compiler.
    template <class T>
    void variables(const std::vector<T>& declared, std::vector<Value>& values) {
        ByName<std::size_t> places;
        for (const T& variable : declared) {
            places.emplace(variable.name, values.size());
            values.push_back(initial_value(variable));
        }
        repeat([&] {
            const auto place = places.find(text());
            const Value saved = value();
            if (place != places.end()) {
                values[place->second] = fitted(saved, kind_of(values[place->second]));
            }
        });
    }

    /// By content alone, so that a game's folder may move.
    Result<> compare_sources() {
        std::vector<Source> saved;
        repeat([&] { saved.push_back({.path = text(), .hash = in_.read<std::uint64_t>()}); });
        const std::vector<Source>& present = program_.sources;
        const auto [was, is] =
            std::ranges::mismatch(saved, present, {}, &Source::hash, &Source::hash);
        if (in_.failed() || (was == saved.end() && is == present.end())) {
            return {};
        }
        const auto lacks = [](const std::vector<Source>& sources, const Source& source) {
            return std::ranges::find(sources, source.path, &Source::path) == sources.end();
        };
        std::string cause;
        if (is == present.end() || (was != saved.end() && lacks(present, *was))) {
            cause = fmt::format("it was made with the script {}, which is not loaded", was->path);
        } else if (lacks(saved, *is)) {
            cause = fmt::format("it was made without the script {}", is->name);
        } else {
            cause = fmt::format("the script {} has changed since it was made", is->name);
        }
        return core::error("save-script-changed", {file_}, std::move(cause),
                           "a save opens only with the scripts that it was made with");
    }

    void object() {
        const auto entity = in_.read<EntityId>();
        const auto type = program_.find(Symbol::Is::object_type, text());
        if (!require(type && entity != EntityId::none, "an object is unknown")) {
            return;
        }
        std::vector<Field> fields;
        for (const std::size_t field : program_.fields_of(*type)) {
            fields.push_back(program_.fields[field]);
        }
        Object& restored = memory_.objects[entity] = {*type};
        variables(fields, restored.fields);
    }

    std::optional<std::size_t> function(std::string_view name) {
        const auto found = program_.find(Symbol::Is::function, name);
        return require(found && program_.functions[*found].body, "a function is unknown")
                   ? found
                   : std::nullopt;
    }

    void listeners() {
        const auto entity = in_.read<EntityId>();
        const std::uint32_t signal = count();
        require(signal < signal_count, "a signal is unknown");
        repeat([&] {
            const auto id = in_.read<ThreadId>();
            if (const auto found = function(text())) {
                memory_.listeners[{entity, signal}].push_back({id, *found});
            }
        });
    }

    void thread() {
        const auto id = in_.read<ThreadId>();
        require(id != 0 && id <= last_thread_id && !memory_.threads.contains(id),
                "a thread has a wrong number");
        Thread& restored = memory_.threads[id];
        restored.id = id;
        restored.name = text();
        const Time scheduled_event = time();
        restored.awaited_entity = in_.read<EntityId>();
        restored.awaited_thread = in_.read<ThreadId>();
        repeat([&] {
            const std::array arg{text(), text(), text()};
            restored.spawn_args.set(arg[0], arg[1], arg[2]);
        });
        const Call* last = nullptr;
        repeat([&] { last = frame(restored, last); });
        require(!restored.frames.empty(), "a thread is in no function");
        if (last) {
            require(!calls_script(*last), "a thread waits where none can");
            restored.stack.push_back(zero_of(last->result));
        }
        memory_.enqueue(restored, scheduled_event);
    }

    std::shared_ptr<const Body> body() {
        if (const std::string name = text(); !name.empty()) {
            const auto found = function(name);
            return found ? program_.functions[*found].body : nullptr;
        }
        Findings findings{program_.sources};
        auto compiled = compile_statements(text(), program_, findings);
        return require(!findings.error(), "a thread's statements do not compile") ? compiled
                                                                                  : nullptr;
    }

    /// Gives the call that the frame is in, and null when it has not begun.
    const Call* frame(Thread& restored, const Call* caller) {
        const auto code = body();
        if (!code) {
            return nullptr;
        }
        const bool first = restored.frames.empty();
        require(first || (caller && !caller->threaded && caller->result == code->result &&
                          calls_script(*caller)),
                "a function is called where it cannot be");
        restored.frames.push_back({code, restored.stack.size()});
        variables(code->locals, restored.stack);
        const auto ordinal = in_.read<std::uint32_t>();
        const auto call = std::ranges::find(code->calls, ordinal, &Call::ordinal);
        if (call == code->calls.end()) {
            require(first && ordinal == before_start && count() == 0, "a thread is at no call");
            return nullptr;
        }
        std::vector<Value> pending;
        repeat([&] { pending.push_back(value()); });
        if (!require(pending.size() == call->pending.size(), "a call has the wrong operands")) {
            return nullptr;
        }
        for (const std::size_t operand : call->stacked) {
            restored.stack.push_back(fitted(pending[operand], call->pending[operand]));
        }
        restored.frames.back().next = call->resume;
        return &*call;
    }

    core::ByteReader in_;
    const Program& program_;
    std::string_view file_;
    std::string_view fault_ = "it is cut off";
    Memory memory_;
};

} // namespace

core::Bytes save(const Memory& memory, const Program& program) {
    return Saver{memory, program}.save();
}

std::vector<std::string> sources_in(core::ByteView bytes) {
    core::ByteReader in{bytes};
    in.read<std::uint32_t>();
    std::vector<std::string> paths;
    for (auto left = in.read<std::uint32_t>(); left > 0 && !in.failed(); --left) {
        paths.emplace_back(core::as_text(in.take(in.read<std::uint32_t>())));
        in.read<std::uint64_t>();
    }
    return paths;
}

Result<Memory> restore(core::ByteView bytes, const Program& program, std::string_view file) {
    return Restorer{bytes, program, file}.restore();
}

} // namespace diorama::idtech::script
