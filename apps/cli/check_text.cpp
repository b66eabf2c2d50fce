#include "check_text.hpp"

#include "core/text.hpp"
#include "inspect/skipped.hpp"
#include "platform/process.hpp"
#include "platform/terminal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace diorama::cli {
namespace {

using core::printable;

constexpr std::size_t screen_lines = 60;

std::string styled(std::string_view text, std::string_view style) {
    static const bool colours = platform::is_terminal(stdout) && !platform::environment("NO_COLOR");
    return colours ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string{text};
}

std::string grade_text(Grade grade) {
    constexpr std::array styles{"2", "33", "35", "1;31"};
    return styled(to_string(grade), styles[static_cast<std::size_t>(grade)]);
}

std::string line_of(const Subject& subject, const std::string& message) {
    const std::string where = to_string(subject);
    return printable(where.empty() ? message : where + ": " + message);
}

/// By file, and then by code. What a code means is said where it first comes.
std::string findings_text(std::span<const Finding> findings) {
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
        text += fmt::format("  {} [{}]{}\n", grade_text(meaning.grade), meaning.code,
                            meaning.fixable ? " (--fix repairs it)" : "");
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

/// The worst first, with one line for each file and code. Every file has its first line before any
/// has a second.
std::string worst_text(std::span<const Finding> findings, std::span<const std::string> paths) {
    constexpr std::size_t most_listed = 14;
    struct Line {
        int grade = 0;
        std::size_t place_in_file = 0;
        const Finding* first = nullptr;
        std::size_t count = 0;
    };
    std::vector<Line> lines;
    for (const Finding& one : findings) {
        const bool is_same_file = !lines.empty() && lines.back().first->file == one.file;
        const bool is_same_code = is_same_file && lines.back().first->code == one.code;
        if (!is_same_code || one.code->code == "model-missing") {
            lines.push_back({-static_cast<int>(one.code->grade),
                             is_same_file ? lines.back().place_in_file + (is_same_code ? 0 : 1) : 0,
                             &one});
        }
        ++lines.back().count;
    }
    // What the map itself lacks shows at once in the game.
    std::ranges::stable_sort(lines, {}, [](const Line& line) {
        return std::tuple{line.grade, !line.first->code->code.ends_with("-missing"),
                          line.place_in_file};
    });
    // Lesser findings would only hide the grave ones.
    const int least = std::max(lines.front().grade, -static_cast<int>(Grade::severe));
    std::erase_if(lines, [least](const Line& line) { return line.grade > least; });
    std::string text = styled("Mend these first", "1") + '\n';
    for (const auto& [grade, place, first, count] :
         std::span{lines}.first(std::min(lines.size(), most_listed))) {
        text += fmt::format("  {} [{}] {}: {}{}\n", grade_text(first->code->grade),
                            first->code->code, printable(place_within(first->file, paths)),
                            line_of(first->subject, first->message),
                            count > 1 ? fmt::format(" (and {} more)", count - 1) : "");
    }
    return text;
}

std::string counts_text(std::span<const Finding> findings) {
    constexpr std::size_t most_listed = 14;
    struct Count {
        const FindingCode* code = nullptr;
        std::size_t findings = 0;
        std::set<std::string_view> files;
    };
    std::vector<Count> counts;
    for (const Finding& one : findings) {
        const auto known = std::ranges::find(counts, one.code, &Count::code);
        Count& count = known != counts.end() ? *known : counts.emplace_back(Count{one.code});
        ++count.findings;
        count.files.insert(one.file);
    }
    std::ranges::stable_sort(counts, std::greater{}, [](const Count& one) {
        return std::pair{one.code->grade, one.files.size()};
    });
    std::string text = styled("All findings, by code", "1") + '\n';
    for (const auto& [code, count, files] :
         std::span{counts}.first(std::min(counts.size(), most_listed))) {
        text += fmt::format("  {:>6} in {:>3} {:<5}  {} [{}]{}\n", count, files.size(),
                            files.size() == 1 ? "file" : "files", grade_text(code->grade),
                            code->code, code->fixable ? " (--fix repairs it)" : "");
    }
    return text + (counts.size() > most_listed
                       ? fmt::format("  and {} more codes\n", counts.size() - most_listed)
                       : "");
}

/// All of them if they fit on a screen, and otherwise a summary.
std::string findings_text(std::span<const Finding> findings, std::span<const std::string> paths,
                          bool shows_all) {
    const std::string whole = findings_text(findings);
    return shows_all || static_cast<std::size_t>(std::ranges::count(whole, '\n')) <= screen_lines
               ? whole
               : fmt::format("{}\n{}\nPass --all to list them by file, with what each means. "
                             "--level and --ignore leave some out.\n",
                             worst_text(findings, paths), counts_text(findings));
}

} // namespace

std::string_view place_within(std::string_view file, std::span<const std::string> paths) {
    const std::size_t start = paths.size() == 1 && file.starts_with(paths[0])
                                  ? file.find_first_not_of(":/\\", paths[0].size())
                                  : 0;
    return start == std::string_view::npos ? file : file.substr(start);
}

std::string check_text(const Checked& checked, std::span<const std::string> paths, bool shows_all) {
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
    text += (text.empty() ? "" : "\n") + findings_text(checked.findings, paths, shows_all);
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

} // namespace diorama::cli
