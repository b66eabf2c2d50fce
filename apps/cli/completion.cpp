// Completion for bash. It needs nothing from the bash-completion package, which only loads it.
#include "core/text.hpp"
#include "reference.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::cli {
namespace {

// Where it offers nothing, `-o default` has bash offer files, and quote their names.
constexpr std::string_view script = R"sh(# Completion for diorama(1), generated from its options.
_diorama() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}} command='' choices=''
    ((COMP_CWORD == 1)) || command=${{COMP_WORDS[1]}}
    # Bash splits --option=value into three words.
    if [[ $word == = ]]; then
        word=''
    elif [[ $before == = ]]; then
        before=${{COMP_WORDS[COMP_CWORD - 2]}}
    fi
    case "$command $before" in
{}    " "*) choices='{}' ;;
{}    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}}
complete -o default -F _diorama diorama
)sh";

/// Those of a form's alternatives that stand for themselves, such as "none" in "NAME|none".
std::vector<std::string_view> literals_of(std::string_view form) {
    std::vector<std::string_view> words = core::split(form, "|");
    std::erase_if(words, [](std::string_view word) { return core::lower_case(word) != word; });
    return words;
}

bool takes_a_path(std::string_view form) {
    return std::ranges::any_of(core::split(form, "|"), [](std::string_view word) {
        return word == "PATH" || word == "FILE" || word == "DIR" || word == "HEIGHTMAP" ||
               word.starts_with("OUT");
    });
}

std::string value_case(const std::string& command, const Reference::Option& option) {
    std::vector<std::string> patterns;
    patterns.reserve(option.names.size());
    for (const std::string& name : option.names) {
        patterns.push_back(fmt::format("'{} {}'", command, name));
    }
    return fmt::format("    {}) choices='{}'{} ;;\n", fmt::join(patterns, " | "),
                       fmt::join(literals_of(option.form), " "),
                       takes_a_path(option.form) ? "" : "; compopt +o default");
}

std::string names_of(const Reference::Command& command) {
    std::vector<std::string> names;
    for (const Reference::Option& option : command.options) {
        names.insert(names.end(), option.names.begin(), option.names.end());
    }
    return fmt::format("{}", fmt::join(names, " "));
}

} // namespace

std::string bash_completion(const Reference& reference) {
    std::string values;
    std::string first_words;
    std::string options;
    for (const Reference::Command& command : reference.commands) {
        for (const Reference::Option& option : command.options) {
            if (!option.names.empty() && !option.form.empty()) {
                values += value_case(command.name, option);
            }
        }
        first_words += command.name + ' ';
        options += fmt::format("    '{} '*) [[ $word != -* ]] || choices='{}' ;;\n", command.name,
                               names_of(command));
    }
    return fmt::format(script, values, first_words + names_of(reference.program), options);
}

} // namespace diorama::cli
