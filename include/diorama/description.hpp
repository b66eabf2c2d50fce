// What is in a file of any format, and what it needs: the answer of `diorama info`.
#pragma once

#include "diorama/dependency.hpp"
#include "diorama/request.hpp"

#include <concepts>
#include <variant>

namespace diorama {

template <class T>
struct Named {
    std::string name;
    T value;
};

/// A fact that only some formats have: nothing, a flag, a number, text, a list or named values.
struct Value {
    using List = std::vector<Value>;
    using Record = std::vector<Named<Value>>;

    Value() = default;
    Value(bool flag) : data{flag} {}
    Value(std::integral auto number) : data{static_cast<std::int64_t>(number)} {}
    Value(std::floating_point auto number) : data{static_cast<double>(number)} {}
    Value(std::string text) : data{std::move(text)} {}
    Value(std::string_view text) : data{std::string{text}} {}
    Value(const char* text) : data{std::string{text}} {}
    Value(List list) : data{std::move(list)} {}
    Value(Record record) : data{std::move(record)} {}
    template <class T>
    Value(const std::optional<T>& maybe) : Value{maybe ? Value(*maybe) : Value()} {}

    std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Record> data;
};

/// All text is UTF-8. docs/commands.md lists the counts and the details of each format.
struct Description {
    struct Count {
        std::string name; ///< Such as "triangles".
        std::size_t count = 0;
    };
    std::string file;
    std::string layer;  ///< The folder or archive that it lies in.
    std::string format; ///< Such as "mdx" or "wmo".
    std::optional<std::int64_t> version;
    std::vector<Count> counts;
    Value::Record details;
    std::vector<Dependency> dependencies; ///< Each path once.
    std::vector<Diagnostic> warnings;
};

/// An archive is described itself, unless the request names a member.
Result<Description> describe_file(const Request& request, const Observer& observer = {});

} // namespace diorama
