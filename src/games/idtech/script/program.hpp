// Compiled scripts: their names, types and code for a stack machine.
#pragma once

#include "games/idtech/script/macros.hpp"
#include "games/idtech/script/value.hpp"

#include <memory>

namespace diorama::idtech::script {

template <class T>
using ByName = std::map<std::string, T, std::less<>>;

/// Every expression leaves one value on the stack, even a call that has no result.
enum class Op : std::uint8_t {
    constant,    ///< Pushes constant `index`.
    find,        ///< Pushes the entity that constant `index` names.
    load,        ///< Pushes a variable. These three pop the entity that a field belongs to.
    store,       ///< Combines a variable `with` the top, or just sets it, and leaves the new value.
    update,      ///< The same, but leaves the top as it is.
    combine,     ///< Replaces the top two `with` an operator's result.
    negate,      ///< This and the next seven replace the top.
    invert,      ///< The operator !
    complement,  ///< The operator ~
    truncate,    ///< int()
    to_boolean,  ///< Gives 0 or 1.
    to_string,   ///< From a float or a vector.
    to_word,     ///< From a boolean, as "true" or "false".
    cast,        ///< To object type `index`, or else null.
    pop,         ///< Drops the top.
    jump,        ///< To `index`.
    jump_unless, ///< Pops a condition.
    call,        ///< Makes call `index`.
    leave,       ///< Returns the top.
};

enum class Storage : std::uint8_t { local, global, field };
/// A whole variable, or one of the floats that a vector variable brings.
enum class Part : std::uint8_t { whole, x, y, z };

struct Instruction {
    Op op = Op::pop;
    Operator with = Operator::none;
    Storage storage = Storage::local;
    Part part = Part::whole;
    std::size_t index = 0;
    Position at;
};

/// One call in the source. These are also the only places at which a thread can be suspended.
struct Call {
    enum class To { function, method, own_event, host_event, ignored_event };

    /// The ordinal of the unwritten call of a parent's `init` or `destroy`.
    static constexpr std::uint32_t inherited = UINT32_MAX;

    To to = To::function;
    std::size_t index = 0;     ///< Of the function or own event.
    std::string name;          ///< Of the method or event.
    std::string signature;     ///< The event's real one, whatever the script has declared.
    bool has_target = false;   ///< An entity lies below the arguments.
    std::size_t arguments = 0; ///< Without that entity.
    bool threaded = false;
    Kind result = Kind::nothing;

    // Saves are written in terms of these two, which follow from the source alone.
    std::uint32_t ordinal = 0; ///< From 1, in the order of the function's closing parentheses.
    std::vector<Kind> pending; ///< The operands that wait for its result, in source order.
    /// Those of them that the code holds on the stack, from the bottom. A save knows nothing of it.
    std::vector<std::uint8_t> stacked;
    std::size_t resume = 0; ///< The instruction after it.
};

struct Variable {
    std::string name;
    Type type;
};

struct Body {
    std::string name;
    std::optional<std::string> statements; ///< The text, when it is no function of a file.
    Kind result = Kind::nothing;
    bool is_method = false;
    std::vector<Variable> locals; ///< A method's `self`, the parameters, then the rest.
    std::vector<Instruction> code;
    std::vector<Value> constants;
    std::vector<Call> calls;
};

struct Signature {
    Type result;
    std::vector<Type> parameters;

    bool operator==(const Signature&) const = default;
};

struct Function {
    std::string name;
    Signature signature;              ///< Without `self`.
    std::optional<std::size_t> owner; ///< A method's object type.
    std::shared_ptr<const Body> body; ///< Null while there is only a prototype.
    Position at;
};

struct Global : Variable {
    Value initial;
};

struct Field : Variable {
    std::size_t owner = 0;
    std::size_t slot = 0;
};

struct Symbol {
    enum class Is { global, field, function, object_type, name_space };

    Is is = Is::global;
    std::size_t index = 0;
};

struct ObjectType {
    std::string name;
    std::optional<std::size_t> parent;
    std::size_t first_slot = 0; ///< After those of its ancestors.
    std::vector<std::size_t> own_fields;
    ByName<Symbol> own_members;
};

/// An event that exists.
struct NativeEvent {
    std::string signature;
    std::optional<std::size_t> own; ///< Its place in `sys_events()`, unless it is the host's.
    bool is_ignored = false;        ///< Only the games have it.
};

/// Whether a script that declares an event like this can use one with these letters.
bool is_compatible(const Signature& declared, std::string_view letters);

/// It only grows, so indices hold. Names are in full, as in "hall::lamp::init".
struct Program {
    std::vector<Source> sources;
    Macros macros; ///< As the last file left them.
    ByName<Symbol> symbols;
    std::vector<Global> globals;
    std::vector<Field> fields;
    std::vector<Function> functions;
    std::vector<ObjectType> object_types;
    ByName<NativeEvent> sys_events;
    ByName<NativeEvent> entity_events;
    ByName<Signature> declared_events;

    /// Looks in the namespace `scope`, and then in each one around it.
    std::optional<std::size_t> find(Symbol::Is is, std::string_view name,
                                    std::string_view scope = {}) const;
    std::optional<Symbol> find_any(std::string_view name, std::string_view scope) const;
    /// Looks in the type, and then in each ancestor.
    std::optional<std::size_t> member(Symbol::Is is, std::optional<std::size_t> type,
                                      std::string_view name) const;
    /// What runs when a method is called on an object of this type: the lowest with its name and
    /// types.
    std::size_t override_of(std::size_t method, std::size_t type) const;
    bool derives(std::optional<std::size_t> type, std::size_t ancestor) const;
    /// By slot.
    std::vector<std::size_t> fields_of(std::size_t type) const;
    std::string describe(const Type& type) const;
};

/// "a::b" for "a::b::c", and nothing for "c".
std::string_view scope_of(std::string_view name);
std::string qualified(std::string_view scope, std::string_view name);

} // namespace diorama::idtech::script
