// A level's one program of scripts, with its globals, objects and threads.
#pragma once

#include "core/bytes.hpp"
#include "diorama/args.hpp"
#include "diorama/script.hpp"
#include "games/idtech/script/script_event.hpp"
#include "vfs/file_system.hpp"

namespace diorama::idtech::script {

/// The level, as scripts see it. Any of these may call back into the machine.
class Host {
public:
    virtual ~Host() = default;

    virtual EntityId find(std::string_view name) const = 0;
    /// Null when the entity is gone, which makes its id read as null.
    virtual const Args* args_of(EntityId entity) const = 0;
    /// What `sys.waitFor` waits for the end of.
    virtual bool is_busy(EntityId entity) const = 0;
    /// None when it fails, which the host reports.
    virtual EntityId spawn(std::string_view def, Args args) = 0;

    /// One of the host's events, with arguments of its signature's types. `target` is none for an
    /// event of `sys`, and otherwise alive. An answer of nothing stands for zero, empty or null.
    virtual ScriptValue send(EntityId target, std::string_view event,
                             std::span<const ScriptValue> arguments) = 0;

    /// Told of a call of an event that has no meaning here.
    virtual void ignore(EntityId /*target*/, std::string_view /*event*/) {}
    /// How often it has refused something for lack of memory. A thread that meets that is stopped.
    virtual std::size_t refusals() const { return 0; }

    virtual void print(std::string text) = 0;
    /// A warning, or the error that stopped a thread.
    virtual void report(Diagnostic diagnostic) = 0;
};

/// The events that the host has. The machine has its own for threads, time, maths, strings,
/// printing, cvars, signals, `random`, `getEntity` and `spawn` with its arguments.
struct HostEvents {
    std::vector<ScriptEvent> of_sys;
    std::vector<ScriptEvent> of_entities;
};

/// In the order of the SIG_ macros.
enum class Signal { touch, use, trigger, removed, damage, blocked, closed, open, opening, closing };

/// The games' own scripts that are mounted: the main one, or else a Dark Mod mission's list of its
/// own.
std::optional<vfs::Location> game_script(const vfs::FileSystem& files);

bool has_main_script(const vfs::FileSystem& files);

class Machine {
public:
    /// The host and the files must outlive it.
    Machine(Host& host, HostEvents events, const vfs::FileSystem& files, std::uint64_t seed);
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;
    ~Machine();

    /// Adds a file to the program. After an error, the program is as it was.
    Result<> compile(const vfs::File& file);
    /// Compiles statements as a function's body, and runs them at once as a thread.
    Result<> execute(std::string_view statements);

    /// Queues a thread for the next `run` to begin. A function that takes an entity gets `self`.
    /// False when there is no such function. The name may hold "::".
    /// `more` follow that, as far as they fit its parameters.
    bool start(std::string_view function, EntityId self = EntityId::none,
               std::span<const ScriptValue> more = {});
    /// The full name of a method of the entity's script object; empty when it has none such.
    std::string method_of(EntityId entity, std::string_view name) const;
    /// Gives an entity its script object, and queues its `init`. False when the type is unknown.
    bool give_object(EntityId entity, std::string_view type);
    /// The most memory that its object can come to take.
    std::size_t object_bytes(EntityId entity) const;
    /// Queues what `sys.onSignal` has asked for.
    void raise(EntityId entity, Signal signal);
    /// For an entity that is about to go: raises `removed`, runs its object's `destroy` at once,
    /// and forgets it.
    void release(EntityId entity);

    /// One tick: runs each thread whose wait is over, once, in the order in which they fell due.
    void run(Time now);
    /// Whether no thread is left.
    bool idle() const;

    std::string cvar(std::string_view name) const;
    void set_cvar(std::string_view name, std::string value);

    /// All its state, between two runs.
    core::Bytes save() const;
    /// Into a new machine that has compiled the same files. It refuses another program's state.
    Result<> restore(core::ByteView bytes, std::string_view file);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace diorama::idtech::script
