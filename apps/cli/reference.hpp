// The commands and their options as plain data, and the manual page and completion made from it.
#pragma once

#include <string>
#include <vector>

namespace diorama::cli {

struct Reference {
    struct Option {
        std::vector<std::string> names; ///< With their dashes; none for an operand.
        std::string form;               ///< Such as "PATH" or "on|off"; empty for a flag.
        std::string help;
        std::string group;
        bool required = false;

        bool operator==(const Option&) const = default;
    };

    struct Command {
        std::string name;
        std::string summary;
        std::vector<Option> options;
        std::vector<std::string> examples;
    };

    std::string version;
    Command program;
    std::vector<Command> commands;
};

/// From the very definitions that the command line is parsed by.
Reference reference();

std::string manual_page(const Reference& reference);
std::string bash_completion(const Reference& reference);

} // namespace diorama::cli
