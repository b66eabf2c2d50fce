// Declaring options, without the weight of the parser's headers.
#pragma once

#include "core/text.hpp"

#include <functional>

namespace CLI {
class App;
class Option;
} // namespace CLI

namespace diorama::cli {

enum class Command;

/// `examples` has one a line. When the command is named, `chosen` becomes `which`.
CLI::App& add_command(CLI::App& app, Command& chosen, Command which, const std::string& name,
                      const std::string& summary, const std::string& examples);

/// These add a word that is no option, or any number of them.
CLI::Option* add_operand(CLI::App& command, const std::string& name, const std::string& help,
                         std::string& target);
CLI::Option* add_operand(CLI::App& command, const std::string& name, const std::string& help,
                         std::vector<std::string>& targets);

void require(CLI::Option* option);
void needs(CLI::Option* option, CLI::Option* other);
void excludes(CLI::Option* option, CLI::Option* other);

/// Adds options to one group of a command's help. A reader answers whether the text made sense.
struct Group {
    CLI::App& command;
    std::string title;

    CLI::Option* option(const std::string& name, const std::string& form, const std::string& help,
                        const std::function<bool(const std::string&)>& read) const;
    void flag(const std::string& name, const std::string& help, bool& target) const;
    /// A flag that gives `target` a value.
    CLI::Option* sets(const std::string& name, const std::string& help, bool& target,
                      bool value) const;

    CLI::Option* text(const std::string& name, const std::string& form, const std::string& help,
                      auto& target) const {
        return option(name, form, help, [&target](const std::string& value) {
            target = value;
            return true;
        });
    }

    template <class T>
    CLI::Option* number(const std::string& name, const std::string& form, const std::string& help,
                        auto& target, T low, T high) const {
        return option(name, form, help, [&target, low, high](const std::string& value) {
            const std::optional<T> parsed = core::parse_number<T>(value);
            target = parsed.value_or(low);
            return parsed && *parsed >= low && *parsed <= high;
        });
    }

    /// `target` becomes whether the value is `yes`.
    void choice(const std::string& name, const std::string& yes, const std::string& no,
                const std::string& help, auto& target) const {
        option(name, yes + "|" + no, help, [&target, yes, no](const std::string& value) {
            target = core::equal_ignoring_case(value, yes);
            return core::equal_ignoring_case(value, yes) || core::equal_ignoring_case(value, no);
        });
    }
};

} // namespace diorama::cli
