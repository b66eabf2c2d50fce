#include "games/idtech/script/body_compiler.hpp"
#include "games/idtech/script/compiler.hpp"

#include <fmt/core.h>

namespace diorama::idtech::script {
namespace {

constexpr std::size_t most_parameters = 32;
constexpr std::size_t most_ancestors = 64;
constexpr std::size_t most_fields = 1024;
constexpr std::size_t longest_full_name = 511;

class FileCompiler {
public:
    FileCompiler(Cursor& words, Program& program) : words_{words}, program_{program} {}

    void compile();

private:
    struct Heading {
        Signature signature;
        Words names; ///< Of the parameters. One that is left out is whatever came in its place.
    };

    void declarations();
    void name_space();
    void event();
    void object_type();
    void members(std::size_t owner);
    void functions_or_globals();
    void global(const Type& type, const std::string& name, Position at);
    void function(const Type& result, const std::string& name, Position at);
    void method(const Type& result, std::size_t owner, const std::string& name, Position at);
    std::size_t function_named(const std::string& name, const Signature& signature,
                               std::optional<std::size_t> owner, Position at);
    void body_or_end(std::size_t index, const Heading& heading, Position at);
    Heading heading(const Type& result);
    Type read_type();
    void add_symbol(const std::string& name, Symbol symbol, Position at);

    Cursor& words_;
    Program& program_;
    std::string scope_;
};

void FileCompiler::compile() {
    const std::size_t known = program_.functions.size();
    declarations();
    if (!words_.at_end()) {
        words_.miss("a declaration");
    }
    for (const Function& function : std::span{program_.functions}.subspan(known)) {
        if (!function.body && !words_.findings().error()) {
            words_.findings().warn(function.at, "script-undefined",
                                   fmt::format("{} is declared but not defined", function.name),
                                   "the games refuse such a script");
        }
    }
}

void FileCompiler::declarations() {
    const Cursor::Level level{words_};
    while (!words_.at_end() && !words_.peek().is("}")) {
        if (words_.accept("namespace")) {
            name_space();
        } else if (words_.accept("scriptEvent")) {
            event();
        } else if (words_.accept("object")) {
            object_type();
        } else if (!words_.accept(";")) {
            functions_or_globals();
        }
    }
}

Type FileCompiler::read_type() {
    const auto type = accept_type(words_, program_, scope_);
    if (!type) {
        const Word& word = words_.peek();
        if (word.is_name()) {
            words_.findings().lack(word.at, word.text,
                                   fmt::format("expected a type, but found '{:.40}'", word.text));
        }
        words_.miss("a type");
    }
    return type.value_or(Type{});
}

void FileCompiler::add_symbol(const std::string& name, Symbol symbol, Position at) {
    const auto [place, added] = program_.symbols.emplace(name, symbol);
    if (!added && (symbol.is != Symbol::Is::name_space || place->second.is != symbol.is)) {
        words_.fail(at, fmt::format("{} is declared twice", name));
    } else if (name.size() > longest_full_name) {
        words_.fail(at, "this name is too long, with its namespaces");
    }
    words_.findings().afford(at, name.size());
}

void FileCompiler::name_space() {
    const Position at = words_.peek().at;
    scope_ = qualified(scope_, read_name(words_));
    add_symbol(scope_, {Symbol::Is::name_space}, at);
    words_.expect("{");
    declarations();
    words_.expect("}");
    scope_.resize(scope_of(scope_).size());
}

FileCompiler::Heading FileCompiler::heading(const Type& result) {
    Heading read{{result}};
    words_.expect("(");
    if (words_.peek().is("void") && words_.peek(1).is(")")) {
        words_.next();
    }
    if (words_.accept(")")) {
        return read;
    }
    do {
        const Position at = words_.peek().at;
        read.signature.parameters.push_back(read_type());
        if (read.signature.parameters.back().kind == Kind::nothing) {
            words_.fail(at, "a parameter cannot be void");
        } else if (read.names.size() == most_parameters) {
            words_.fail(at, fmt::format("a function takes at most {} arguments", most_parameters));
        }
        read.names.push_back(words_.peek().is_name() ? words_.next() : words_.peek());
    } while (words_.accept(","));
    words_.expect(")");
    return read;
}

void FileCompiler::event() {
    const Type result = read_type();
    if (!words_.peek().is_name()) {
        words_.miss("the name of an event");
    }
    const Word& name = words_.next();
    const Signature signature = heading(result).signature;
    words_.expect(";");
    program_.declared_events.insert_or_assign(name.text, signature);
}

void FileCompiler::object_type() {
    const Position at = words_.peek().at;
    ObjectType type{.name = qualified(scope_, read_name(words_))};
    if (words_.accept(":")) {
        const Position parent_at = words_.peek().at;
        const std::string parent = read_path(words_);
        type.parent = program_.find(Symbol::Is::object_type, parent, scope_);
        if (!type.parent) {
            words_.findings().lack(parent_at, parent,
                                   fmt::format("{} is not an object type", parent));
        }
    }
    std::size_t ancestors = 0;
    for (auto up = type.parent; up; up = program_.object_types[*up].parent) {
        type.first_slot += program_.object_types[*up].own_fields.size();
        if (++ancestors > most_ancestors) {
            words_.fail(at, fmt::format("an object type has at most {} ancestors", most_ancestors));
        }
    }
    const std::size_t index = program_.object_types.size();
    add_symbol(type.name, {Symbol::Is::object_type, index}, at);
    program_.object_types.push_back(std::move(type));
    words_.expect("{");
    while (!words_.at_end() && !words_.peek().is("}")) {
        if (!words_.accept(";")) {
            members(index);
        }
    }
    words_.expect("}");
}

void FileCompiler::members(std::size_t owner) {
    const Type type = read_type();
    do {
        const Position at = words_.peek().at;
        const std::string name = read_name(words_);
        if (words_.peek().is("(")) {
            return method(type, owner, name, at);
        }
        ObjectType& object = program_.object_types[owner];
        const std::size_t slot = object.first_slot + object.own_fields.size();
        if (type.kind == Kind::nothing) {
            words_.fail(at, "a field cannot be void");
        } else if (slot == most_fields) {
            words_.fail(at, fmt::format("an object has at most {} fields", most_fields));
        }
        const Symbol symbol{Symbol::Is::field, program_.fields.size()};
        program_.fields.push_back({{qualified(object.name, name), type}, owner, slot});
        add_symbol(program_.fields.back().name, symbol, at);
        object.own_fields.push_back(symbol.index);
        object.own_members.emplace(name, symbol);
    } while (words_.accept(","));
    words_.expect(";");
}

void FileCompiler::method(const Type& result, std::size_t owner, const std::string& name,
                          Position at) {
    const Heading read = heading(result);
    ObjectType& object = program_.object_types[owner];
    const std::size_t index =
        function_named(qualified(object.name, name), read.signature, owner, at);
    object.own_members.emplace(name, Symbol{Symbol::Is::function, index});
    body_or_end(index, read, at);
}

/// It is added, unless a prototype has come before.
std::size_t FileCompiler::function_named(const std::string& name, const Signature& signature,
                                         std::optional<std::size_t> owner, Position at) {
    if (const auto known = program_.find(Symbol::Is::function, name)) {
        if (program_.functions[*known].signature != signature) {
            words_.fail(at, fmt::format("{} was declared with other types", name));
        }
        return *known;
    }
    add_symbol(name, {Symbol::Is::function, program_.functions.size()}, at);
    program_.functions.push_back({name, signature, owner, nullptr, at});
    return program_.functions.size() - 1;
}

void FileCompiler::functions_or_globals() {
    const Type type = read_type();
    do {
        const Position at = words_.peek().at;
        const std::string name = read_path(words_);
        if (words_.peek().is("(")) {
            return function(type, name, at);
        }
        global(type, name, at);
    } while (words_.accept(","));
    words_.expect(";");
}

void FileCompiler::global(const Type& type, const std::string& name, Position at) {
    if (type.kind == Kind::nothing || !scope_of(name).empty()) {
        words_.miss("'('");
    }
    Value initial = zero_of(type.kind);
    if (words_.accept("=")) {
        const Position value_at = words_.peek().at;
        const auto literal = accept_literal(words_);
        if (!literal || !is_convertible(kind_of(*literal), type.kind)) {
            words_.fail(value_at, fmt::format("the global {} can only start as a literal {}", name,
                                              program_.describe(type)));
        }
        initial = convert(literal.value_or(Value{}), type.kind);
    }
    add_symbol(qualified(scope_, name), {Symbol::Is::global, program_.globals.size()}, at);
    program_.globals.push_back({{qualified(scope_, name), type}, std::move(initial)});
}

void FileCompiler::function(const Type& result, const std::string& name, Position at) {
    const std::string_view holder = scope_of(name);
    std::string scope = scope_;
    if (!holder.empty()) {
        while (!program_.symbols.contains(qualified(scope, holder)) && !scope.empty()) {
            scope.resize(scope_of(scope).size());
        }
        if (const auto owner = program_.find(Symbol::Is::object_type, holder, scope)) {
            return method(result, *owner, name.substr(holder.size() + 2), at);
        }
        if (!program_.find(Symbol::Is::name_space, holder, scope)) {
            return words_.findings().lack(at, std::string{holder},
                                          fmt::format("{} is no object type or namespace", holder));
        }
    }
    const Heading read = heading(result);
    body_or_end(function_named(qualified(scope, name), read.signature, std::nullopt, at), read, at);
}

void FileCompiler::body_or_end(std::size_t index, const Heading& heading, Position at) {
    if (words_.accept(";")) {
        return;
    }
    Function& defined = program_.functions[index];
    if (defined.body) {
        words_.fail(at, fmt::format("{} is defined twice", defined.name));
    }
    words_.expect("{");
    BodyCompiler compiler{words_, program_, defined};
    for (std::size_t i = 0; i < heading.names.size(); ++i) {
        const Word& name = heading.names[i];
        if (!name.is_name()) {
            words_.fail(name.at, "this parameter needs a name");
        }
        compiler.declare(name.at, name.text, heading.signature.parameters[i]);
    }
    defined.body = std::make_shared<const Body>(compiler.compile());
    words_.expect("}");
}

} // namespace

void compile_declarations(const Words& words, Program& program, Findings& findings) {
    Cursor cursor{words, words.empty() ? Position{} : words.back().at, findings};
    FileCompiler{cursor, program}.compile();
}

} // namespace diorama::idtech::script
