// diorama(1), in the man macros.
#include "reference.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::cli {
namespace {

using Option = Reference::Option;
using Options = std::vector<Option>;

constexpr std::string_view ending = R"(.SH EXIT STATUS
.TP
0
Done, perhaps with warnings
.TP
1
\fBcheck\fR found faults, or \fBbatch\fR had failures
.TP
2
Wrong usage
.TP
3
The input could not be read
.TP
4
The machine failed: the disk, a pipe, the OpenGL driver, or a program that is missing
.SH ENVIRONMENT
.TP
.B DIORAMA_DATA
Data layers, separated by colons, below those of \fB\-\-data\fR
.TP
.B NO_COLOR
When it is set, \fBcheck\fR prints no colours
.SH SEE ALSO
The manual, which is installed in \fIshare/doc/diorama\fR.
)";

std::string escaped(std::string_view text) {
    std::string roff = text.starts_with('.') || text.starts_with('\'') ? "\\&" : "";
    for (const char letter : text) {
        roff += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : std::string(1, letter);
    }
    return roff;
}

std::string heading_of(const Option& option) {
    const std::string names = escaped(fmt::format("{}", fmt::join(option.names, ", ")));
    return fmt::format("\\fB{}\\fR{}\\fI{}\\fR", names,
                       names.empty() || option.form.empty() ? "" : " ", escaped(option.form));
}

std::string entry_of(const Option& option) {
    return fmt::format(".TP\n{}\n{}\n", heading_of(option), escaped(option.help));
}

/// An option of a named group that several commands take is described once, after them all.
bool is_shared(const Option& option, const Reference& reference) {
    return option.group != "Options" &&
           std::ranges::count_if(reference.commands, [&](const Reference::Command& command) {
               return std::ranges::count(command.options, option) > 0;
           }) > 1;
}

std::string usage_of(const Reference::Command& command) {
    std::string operands;
    std::string required;
    for (const Option& option : command.options) {
        if (option.names.empty()) {
            operands +=
                fmt::format(fmt::runtime(option.required ? " {}" : " [{}]"), heading_of(option));
        } else if (option.required) {
            required += " " + heading_of({{option.names.front()}, option.form});
        }
    }
    return fmt::format("\\fBdiorama {}\\fR{}{} [\\fIOPTION\\fR...]\n", command.name, operands,
                       required);
}

std::string section_of(const Reference::Command& command, const Reference& reference) {
    std::string text = fmt::format(".SS {}\n{}.\n", command.name, escaped(command.summary));
    std::vector<std::string> shared;
    for (const Option& option : command.options) {
        if (is_shared(option, reference)) {
            shared.push_back(heading_of({{option.names.back()}}));
        } else if (std::ranges::count(reference.program.options, option) == 0) {
            text += entry_of(option);
        }
    }
    text += fmt::format(".PP\nIt also takes {}.\n.PP\n.EX\n", fmt::join(shared, ", "));
    for (const std::string& example : command.examples) {
        text += escaped(example) + '\n';
    }
    return text + ".EE\n";
}

std::string shared_sections(const Reference& reference) {
    Options shared;
    for (const Reference::Command& command : reference.commands) {
        for (const Option& option : command.options) {
            if (is_shared(option, reference) && std::ranges::count(shared, option) == 0) {
                shared.push_back(option);
            }
        }
    }
    std::ranges::stable_sort(shared, {}, &Option::group);
    std::string text;
    for (std::size_t i = 0; i < shared.size(); ++i) {
        if (i == 0 || shared[i].group != shared[i - 1].group) {
            text += fmt::format(".SS {}\n", shared[i].group);
        }
        text += entry_of(shared[i]);
    }
    return text;
}

} // namespace

std::string manual_page(const Reference& reference) {
    std::string page =
        fmt::format(".TH DIORAMA 1 \"\" \"diorama {}\" \"User Commands\"\n.nr HY 0\n.nh\n.ad l\n"
                    ".SH NAME\ndiorama \\- {}\n.SH SYNOPSIS\n",
                    reference.version, escaped(reference.program.summary));
    for (const Reference::Command& command : reference.commands) {
        page += usage_of(command) + ".br\n";
    }
    page +=
        "\\fBdiorama\\fR [\\fICOMMAND\\fR] \\fB\\-\\-help\\fR\n.br\n\\fBdiorama \\-\\-version\\fR\n"
        ".SH COMMANDS\n";
    for (const Reference::Command& command : reference.commands) {
        page += section_of(command, reference);
    }
    return page.append(".SH SHARED OPTIONS\n").append(shared_sections(reference)).append(ending);
}

} // namespace diorama::cli
