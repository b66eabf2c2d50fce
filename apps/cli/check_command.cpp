#include "check_command.hpp"

#include "core/listing.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "inspect/reports.hpp"
#include "inspect/skipped.hpp"
#include "platform/process.hpp"
#include "platform/terminal.hpp"

#include <fmt/core.h>

#include <set>

namespace diorama::cli {
namespace {

using core::printable;

constexpr std::array worst_first{Grade::error, Grade::severe, Grade::warning, Grade::unused};

std::string styled(std::string_view text, std::string_view style) {
    static const bool colours = platform::is_terminal(stdout) && !platform::environment("NO_COLOR");
    return colours ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string{text};
}

std::string line_of(const Subject& subject, const std::string& message) {
    const std::string where = to_string(subject);
    return printable(where.empty() ? message : where + ": " + message);
}

/// By file, and then by code. What a code means is said where it first comes.
std::string findings_text(std::span<const Finding> findings) {
    constexpr std::array styles{"2", "33", "35", "1;31"};
    constexpr std::size_t most_listed = 5;
    std::string text;
    std::set<const FindingCode*> explained;
    for (std::string_view file; !findings.empty();) {
        const Finding& first = findings.front();
        const FindingCode& meaning = *first.code;
        const auto alike = static_cast<std::size_t>(
            std::ranges::find_if(findings,
                                 [&](const Finding& other) {
                                     return other.file != first.file || other.code != first.code;
                                 }) -
            findings.begin());
        if (std::exchange(file, first.file) != first.file) {
            text += (text.empty() ? "" : "\n") + styled(printable(file), "1") + '\n';
        }
        text += fmt::format(
            "  {} [{}]{}\n",
            styled(to_string(meaning.grade), styles[static_cast<std::size_t>(meaning.grade)]),
            meaning.code, meaning.fixable ? " (--fix repairs it)" : "");
        for (const Finding& one : findings.first(std::min(alike, most_listed))) {
            text += fmt::format("    {}\n", line_of(one.subject, one.message));
        }
        text += alike > most_listed
                    ? fmt::format("    and {} more, which --json lists\n", alike - most_listed)
                    : "";
        if (explained.insert(&meaning).second) {
            text += fmt::format("    {}\n",
                                styled(fmt::format("{} {}", meaning.why, meaning.mend), "2"));
        }
        findings = findings.subspan(alike);
    }
    return text.empty() ? text : text + '\n';
}

std::string text_of(const Checked& checked) {
    std::string text;
    std::string_view file;
    for (const Repair& repair : checked.repairs) {
        if (std::exchange(file, repair.file) != repair.file) {
            text += styled("Repaired " + printable(file), "1") + '\n';
        }
        text += fmt::format("  {} [{}]{}\n", line_of(repair.subject, repair.message), repair.code,
                            repair.clean_up ? " (poses and pixels are unchanged)" : "");
    }
    for (const std::string& output : checked.outputs) {
        text += fmt::format("Wrote {}\n", printable(output));
    }
    text += (text.empty() ? "" : "\n") + findings_text(checked.findings);
    for (const std::string& note : checked.notes) {
        text += fmt::format("Note: {}\n", printable(note));
    }
    for (const std::string& note : inspect::describe_skipped(checked.skipped)) {
        text += fmt::format("Note: {}\n", printable(note));
    }
    std::string counts;
    for (const Grade grade : worst_first) {
        const auto count = std::ranges::count(checked.findings, grade,
                                              [](const Finding& one) { return one.code->grade; });
        counts += count == 0
                      ? ""
                      : fmt::format("{}{} {}", counts.empty() ? "" : ", ", count, to_string(grade));
    }
    return text + fmt::format("{} file{} checked: {}", checked.files, checked.files == 1 ? "" : "s",
                              counts.empty() ? "no findings" : counts);
}

} // namespace

void add_check_options(const Group& group, Arguments& arguments) {
    CheckOptions& options = arguments.check;
    group.option("--fail-on", "error|severe|warning|unused",
                 "The least finding that gives the exit status 1 (default: severe)",
                 [&least = arguments.fail_on](const std::string& text) {
                     const auto grade = std::ranges::find_if(
                         worst_first, [&](Grade one) { return text == to_string(one); });
                     least = grade == worst_first.end() ? least : *grade;
                     return grade != worst_first.end();
                 });
    group.flag("--fix", "Make the safe repairs to Warcraft III models, into -o", options.fix);
    group.text("-o,--output", "OUT", "A new file for one model; otherwise a folder",
               arguments.output);
}

Result<> run_check(const Arguments& arguments, Console& console) {
    CheckOptions options = arguments.check;
    options.output = core::path_of(arguments.output);
    const Result<Checked> checked = check_files(arguments.request.input, options);
    DIORAMA_TRY(checked);
    console.found_faults = std::ranges::any_of(checked->findings, [&](const Finding& one) {
        const std::string_view code = one.code->code;
        const bool lacks_file =
            code == "loose-match" ||
            core::is_among(code, "texture-missing model-missing sound-missing file-missing");
        return one.code->grade >= arguments.fail_on ||
               (arguments.request.input.strict && lacks_file);
    });
    if (std::ranges::any_of(checked->notes, [](const std::string& note) {
            return note.starts_with("No game is mounted");
        })) {
        console.note_lack({});
    }
    return arguments.json ? Console::print(core::to_line(inspect::report_of(*checked)))
                          : Console::print_styled(text_of(*checked));
}

} // namespace diorama::cli
