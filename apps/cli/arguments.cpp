// The one file that knows CLI11.
#include "arguments.hpp"

#include "console.hpp"
#include "definitions.hpp"
#include "diorama/version.hpp"
#include "platform/process.hpp"
#include "platform/terminal.hpp"
#include "reference.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

namespace diorama::cli {
namespace {

constexpr std::string_view examples_title = "Examples:";

// CLI11 takes an operand such as "[HD] Imp [v2]" for a list, and strips its brackets. A zero byte,
// which no argument can hold, goes after such a word while it is parsed.
std::string guarded(const std::string& word) {
    return word.starts_with('[') && word.ends_with(']') ? word + '\0' : word;
}

std::string unguarded(std::string word) {
    std::erase(word, '\0');
    return word;
}

void define(CLI::App& app, Arguments& arguments) {
    app.name("diorama")->description(
        "Plays classic game assets without the game, a GPU or a display.");
    app.set_version_flag("--version", "diorama " DIORAMA_VERSION_TEXT);
    app.require_subcommand(0, 1);
    app.allow_windows_style_options(false); // A word that starts with a slash is a path.
    app.get_formatter()->column_width(36);
    add_commands(app, arguments);
    app.footer("Start with `diorama demo`. `diorama COMMAND --help` lists a command's options.\n"
               "Exit status: 0 done, 1 faults or failures, 2 wrong usage, 3 unreadable input, 4 "
               "the machine failed.");
}

Reference::Option reference_of(const CLI::Option& option) {
    Reference::Option entry{.form = option.get_type_name(),
                            .help = option.get_description(),
                            .group = option.get_group(),
                            .required = option.get_required()};
    for (const std::string& letter : option.get_snames()) {
        entry.names.push_back("-" + letter);
    }
    for (const std::string& word : option.get_lnames()) {
        entry.names.push_back("--" + word);
    }
    if (option.get_positional()) {
        entry.form = option.get_name(true) + (option.get_allow_extra_args() ? "..." : "");
    }
    return entry;
}

Reference::Command reference_of(const CLI::App& command) {
    Reference::Command entry{command.get_name(), command.get_description()};
    for (const CLI::Option* option : command.get_options()) {
        entry.options.push_back(reference_of(*option));
    }
    const std::string footer = command.get_footer();
    if (footer.starts_with(examples_title)) {
        for (const std::string_view line :
             core::split(std::string_view{footer}.substr(examples_title.size()), "\n")) {
            entry.examples.emplace_back(line);
        }
    }
    return entry;
}

/// Help and the version are results, and can fail to be written like any other.
ExitStatus print_instead(const CLI::App& app, const CLI::ParseError& error) {
    std::ostringstream text;
    if (app.exit(error, text, text) != 0) {
        Console{true}.say(std::string{core::trim(text.str())});
        return wrong_usage;
    }
    Result<> printed = Console::print(std::string{core::trim(text.str())});
    printed = printed ? Console::flush() : printed;
    Console{true}.close(printed);
    return printed ? done : machine_failed;
}

} // namespace

CLI::App& add_command(CLI::App& app, Command& chosen, Command which, const std::string& name,
                      const std::string& summary, const std::string& examples) {
    CLI::App& command = *app.add_subcommand(name, summary);
    command.callback([&chosen, which] { chosen = which; });
    command.footer(
        fmt::format("{}\n  {}", examples_title, fmt::join(core::split(examples, "\n"), "\n  ")));
    return command;
}

CLI::Option* add_operand(CLI::App& command, const std::string& name, const std::string& help,
                         std::string& target) {
    const auto read = [&target, name](const CLI::results_t& words) {
        const std::string word = unguarded(words.front());
        const std::vector<std::string> paths = platform::expand_wildcards(word);
        if (paths.size() > 1) {
            throw CLI::ValidationError{fmt::format("{} is one file, and \"{}\" stands for {}. "
                                                   "`diorama batch` and `diorama check` take many",
                                                   name, core::printable(word), paths.size())};
        }
        target = paths.front();
        return true;
    };
    return command.add_option(name, read, help);
}

CLI::Option* add_operand(CLI::App& command, const std::string& name, const std::string& help,
                         std::vector<std::string>& targets) {
    const auto read = [&targets](const CLI::results_t& words) {
        for (const std::string& word : words) {
            std::ranges::move(platform::expand_wildcards(unguarded(word)),
                              std::back_inserter(targets));
        }
        return true;
    };
    return command.add_option(name, read, help)->expected(1, -1)->allow_extra_args();
}

void require(CLI::Option* option) {
    option->required();
}

void needs(CLI::Option* option, CLI::Option* other) {
    option->needs(other);
}

void excludes(CLI::Option* option, CLI::Option* other) {
    option->excludes(other);
}

CLI::Option* Group::add(const Option& option) const {
    if (option.form.empty()) {
        return command.add_flag_callback(
                          option.name, [option] { option.read(""); }, option.help)
            ->group(title);
    }
    const auto read_all = [option](const CLI::results_t& values) {
        for (const std::string& word : values) {
            if (const std::string value = unguarded(word); !option.read(value)) {
                throw CLI::ValidationError{fmt::format("{} cannot be \"{}\"; it takes {}: {}",
                                                       option.name, core::printable(value),
                                                       option.form, option.help)};
            }
        }
        return true;
    };
    return command.add_option(option.name, read_all, option.help)
        ->type_name(option.form)
        ->group(title)
        ->take_all();
}

CLI::Option* Group::sets(const std::string& name, const std::string& help, bool& target,
                         bool value) const {
    return command.add_flag_callback(
                      name, [&target, value] { target = value; }, help)
        ->group(title);
}

Reference reference() {
    Arguments unused;
    CLI::App app;
    define(app, unused);
    Reference all{DIORAMA_VERSION_TEXT, reference_of(app)};
    for (const CLI::App* command : std::as_const(app).get_subcommands({})) {
        all.commands.push_back(reference_of(*command));
    }
    return all;
}

std::variant<Arguments, ExitStatus> parse_arguments(std::vector<std::string> words) {
    platform::settle_inheritance();
    Arguments arguments{.words = std::move(words)};
    if (!arguments.words.empty() && arguments.words.front() == batch::worker_word) {
        arguments.is_worker = true;
        arguments.words.erase(arguments.words.begin());
    }
    arguments.request.input.data = platform::paths_in_environment("DIORAMA_DATA");
    CLI::App app;
    define(app, arguments);
    std::vector<std::string> last_first(arguments.words.size());
    std::ranges::transform(arguments.words, last_first.rbegin(), guarded);
    try {
        app.parse(last_first);
    } catch (const CLI::ParseError& error) {
        return print_instead(app, error);
    }
    if (app.get_subcommands().empty()) {
        platform::write_text(stderr, app.help());
        return wrong_usage;
    }
    return arguments;
}

} // namespace diorama::cli
