#include "extract_command.hpp"

#include "core/diagnostics.hpp"
#include "core/json.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"

namespace diorama::cli {
namespace {

using Status = ExtractedFile::Status;

/// A game has millions of files, so they are not gathered into one value.
std::string json_text(const Extracted& extracted, const Console& console) {
    std::string files;
    for (const ExtractedFile& file : extracted.files) {
        files += files.empty() ? "" : ",";
        files += core::to_line(
            {{"member", core::to_utf8(file.member)},
             {"size", file.size},
             {"status", to_string(file.status)},
             {"output", file.output.empty() ? Json() : Json(core::to_utf8(file.output))}});
    }
    Json diagnostics = Json::array();
    for (const Diagnostic& warning : console.warnings()) {
        diagnostics.push_back(core::json_of(warning));
    }
    return fmt::format(R"({{"files":[{}],"diagnostics":{}}})", files, core::to_line(diagnostics));
}

Result<> print_list(const Extracted& extracted) {
    for (const ExtractedFile& file : extracted.files) {
        DIORAMA_TRY(
            Console::print(fmt::format("{:>10}  {}", file.size, core::printable(file.member))));
    }
    return {};
}

std::string summary_of(const std::string& output, const Extracted& extracted) {
    const auto count = [&](Status status) {
        return std::ranges::count(extracted.files, status, &ExtractedFile::status);
    };
    std::string text = fmt::format("{}: {} {} written", output, count(Status::written),
                                   count(Status::written) == 1 ? "file" : "files");
    for (const Status status : {Status::unchanged, Status::failed}) {
        text += count(status) > 0 ? fmt::format(", {} {}", count(status), to_string(status)) : "";
    }
    return core::printable(text);
}

/// What could not be read weighs more than what was in the way.
Result<> verdict_on(const Extracted& extracted, const std::string& source) {
    const std::vector<Diagnostic>& failures = extracted.failures;
    if (failures.empty()) {
        return {};
    }
    const auto unreadable = std::ranges::count(failures, Blame::input, &Diagnostic::blame);
    if (unreadable == 0) {
        return core::caller_error(
            "extract-incomplete", source,
            fmt::format("{} of its files found their places taken", failures.size()),
            failures.front().advice);
    }
    return core::error("extract-incomplete", {source},
                       fmt::format("{} of its parts cannot be read", unreadable));
}

} // namespace

void add_extract_options(const Group& group, Arguments& arguments) {
    CLI::Option* output = group.text(
        "-o,--output", "DIR", "Where to write; with --member, the file to write", arguments.output);
    excludes(group.flag("--list", "Print the members' sizes and paths, and write nothing",
                        arguments.list_only),
             output);
    std::vector<std::string>& patterns = arguments.extraction.only;
    group.option("--only", "PATTERN",
                 "Take the members that match, such as '*.mdx' or Units/Human. May be repeated",
                 [&patterns](const std::string& pattern) {
                     patterns.push_back(pattern);
                     return !pattern.empty();
                 });
    group.flag("--overwrite", "Replace files in DIR that hold something else",
               arguments.extraction.overwrite);
}

Result<> run_extract(const Arguments& arguments, Console& console) {
    const Request& request = arguments.request;
    if (arguments.output.empty() && !arguments.list_only) {
        return core::caller_error("no-output", request.input.file, "extracting needs an output",
                                  "name a folder with -o, or pass --list");
    }
    if (!request.input.member.empty() && !arguments.extraction.only.empty()) {
        return core::caller_error("member-with-pattern", request.input.file,
                                  "--member takes one file, and --only some",
                                  "leave out one of them");
    }
    const Observer observer = console.observer(Console::Progress::files);
    const Result<Extracted> extracted =
        arguments.list_only ? list_members(request, arguments.extraction, observer)
                            : extract_files(request, core::path_of(arguments.output),
                                            arguments.extraction, observer);
    DIORAMA_TRY(extracted);
    if (arguments.json) {
        DIORAMA_TRY(Console::print(json_text(*extracted, console)));
    } else if (arguments.list_only) {
        DIORAMA_TRY(print_list(*extracted));
    } else if (!arguments.quiet) {
        DIORAMA_TRY(Console::print(summary_of(arguments.output, *extracted)));
    }
    DIORAMA_TRY(Console::flush());
    return verdict_on(*extracted, request.input.file);
}

} // namespace diorama::cli
