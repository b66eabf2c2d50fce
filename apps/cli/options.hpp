// Declaring options, without the weight of the parser's headers.
#pragma once

#include "api/option.hpp"

#include <functional>

namespace CLI {
class App;
class Option;
} // namespace CLI

namespace diorama::cli {

using api::Option;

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

/// Adds options to one group of a command's help. See api/option.hpp for each kind.
struct Group {
    CLI::App& command;
    std::string title;

    CLI::Option* add(const Option& option) const;
    /// A flag that gives `target` a value.
    CLI::Option* sets(const std::string& name, const std::string& help, bool& target,
                      bool value) const;

    CLI::Option* option(const std::string& name, const std::string& form, const std::string& help,
                        const std::function<bool(const std::string&)>& read) const {
        return add({name, form, help, read});
    }
    CLI::Option* flag(auto&&... parts) const { return add(api::flag(parts...)); }
    CLI::Option* text(auto&&... parts) const { return add(api::text(parts...)); }
    CLI::Option* number(auto&&... parts) const { return add(api::number(parts...)); }
    CLI::Option* choice(auto&&... parts) const { return add(api::choice(parts...)); }
};

} // namespace diorama::cli
