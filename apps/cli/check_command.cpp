#include "check_command.hpp"

#include "check_baseline.hpp"
#include "check_text.hpp"
#include "core/listing.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "inspect/reports.hpp"

namespace diorama::cli {
namespace {

void add_grade(const Group& group, const std::string& name, const std::string& help,
               Grade& target) {
    group.option(name, "error|severe|warning|unused", help, [&target](const std::string& text) {
        const auto grade =
            std::ranges::find_if(worst_first, [&](Grade one) { return text == to_string(one); });
        target = grade == worst_first.end() ? target : *grade;
        return grade != worst_first.end();
    });
}

} // namespace

void add_mentions_option(const Group& group, std::vector<std::string>& paths) {
    group.option("--mentions", "PATH",
                 "A file or folder whose text names imports that are in use. May be repeated",
                 [&paths](const std::string& path) {
                     paths.push_back(path);
                     return !path.empty();
                 });
}

void add_check_options(const Group& group, Arguments& arguments) {
    CheckReport& report = arguments.report;
    group.flag("--all", "List the findings by file, even if they fill more than a screen",
               report.shows_all);
    add_grade(group, "--level", "The least finding that counts (default: unused)", report.least);
    group.option("--ignore", "CODES",
                 "Codes that do not count, with commas between. May be repeated",
                 [&report](const std::string& text) {
                     const std::vector<std::string_view> codes = core::split(text, ",");
                     report.ignored.insert(report.ignored.end(), codes.begin(), codes.end());
                     return std::ranges::all_of(codes, [](std::string_view code) {
                         return std::ranges::count(finding_codes(), code, &FindingCode::code) > 0;
                     });
                 });
    excludes(group.text("--baseline", "FILE", "Leave out the findings that this file has",
                        report.baseline),
             group.text("--write-baseline", "FILE", "Make that file, from all that is found now",
                        report.new_baseline));
    add_grade(group, "--fail-on",
              "The least finding that gives the exit status 1 (default: severe)", report.fail_on);
    add_mentions_option(group, arguments.check.mentions);
    group.flag("--fix", "Make the safe repairs to Warcraft III models, into -o",
               arguments.check.fix);
    group.text("-o,--output", "OUT", "A new file for one model or one map; otherwise a folder",
               arguments.output);
}

Result<> run_check(const Arguments& arguments, Console& console) {
    CheckOptions options = arguments.check;
    options.output = core::path_of(arguments.output);
    Result<Checked> checked = check_files(arguments.request.input, options);
    DIORAMA_TRY(checked);
    const CheckReport& report = arguments.report;
    std::erase_if(checked->findings, [&](const Finding& one) {
        return one.code->grade < report.least ||
               std::ranges::count(report.ignored, one.code->code) > 0;
    });
    if (!report.new_baseline.empty()) {
        DIORAMA_TRY(write_baseline(report.new_baseline, options.paths, *checked));
    }
    if (const std::string& file =
            report.new_baseline.empty() ? report.baseline : report.new_baseline;
        !file.empty()) {
        DIORAMA_TRY(apply_baseline(file, options.paths, *checked));
    }
    console.found_faults = std::ranges::any_of(checked->findings, [&](const Finding& one) {
        const std::string_view code = one.code->code;
        const bool lacks_file =
            code == "loose-match" ||
            core::is_among(code, "texture-missing model-missing sound-missing file-missing");
        return one.code->grade >= report.fail_on || (arguments.request.input.strict && lacks_file);
    });
    if (std::ranges::any_of(checked->notes, [](const std::string& note) {
            return note.starts_with("No game is mounted");
        })) {
        console.note_lack({});
    }
    return arguments.json
               ? Console::print(core::to_line(inspect::report_of(*checked)))
               : Console::print_styled(check_text(*checked, options.paths, report.shows_all));
}

} // namespace diorama::cli
