// One option of a command, bound to the variable that it sets.
#pragma once

#include "core/text.hpp"

#include <fmt/core.h>

#include <functional>

namespace diorama::api {

struct Option {
    std::string name;
    std::string form; ///< What its value looks like. A flag has none.
    std::string help;
    /// Answers whether the text made sense.
    std::function<bool(const std::string&)> read;
    /// The values that would give the variable its present state. A flag that is set has an empty
    /// one.
    std::function<std::vector<std::string>()> values;
};

/// For a variable that may be optional: its one value, or none.
template <class T>
std::vector<std::string> spelled(const T& value, const auto& spell) {
    if constexpr (requires { value.has_value(); }) {
        return value ? spelled(*value, spell) : std::vector<std::string>{};
    } else {
        return {spell(value)};
    }
}

/// Giving it makes `target` true.
inline Option flag(std::string name, std::string help, bool& target) {
    return {std::move(name), "", std::move(help),
            [&target](const std::string&) { return target = true; },
            [&target] { return std::vector<std::string>(target ? 1 : 0); }};
}

Option text(std::string name, std::string form, std::string help, auto& target) {
    const auto read = [&target](const std::string& value) {
        target = value;
        return true;
    };
    return {std::move(name), std::move(form), std::move(help), read,
            [&target] { return spelled(target, std::identity{}); }};
}

template <class T>
Option number(std::string name, std::string form, std::string help, auto& target, T low, T high) {
    const auto read = [&target, low, high](const std::string& value) {
        const std::optional<T> parsed = core::parse_number<T>(value);
        target = parsed.value_or(low);
        return parsed && *parsed >= low && *parsed <= high;
    };
    return {std::move(name), std::move(form), std::move(help), read, [&target] {
                return spelled(target, [](T value) { return fmt::format("{}", value); });
            }};
}

/// `target` becomes whether the value is `yes`.
Option choice(std::string name, const std::string& yes, const std::string& no, std::string help,
              auto& target) {
    const auto read = [&target, yes, no](const std::string& value) {
        target = core::equal_ignoring_case(value, yes);
        return core::equal_ignoring_case(value, yes) || core::equal_ignoring_case(value, no);
    };
    return {std::move(name), yes + "|" + no, std::move(help), read, [&target, yes, no] {
                return spelled(target, [&](bool value) { return value ? yes : no; });
            }};
}

} // namespace diorama::api
