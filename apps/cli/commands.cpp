#include "commands.hpp"

#include "bake_command.hpp"
#include "batch_command.hpp"
#include "build_command.hpp"
#include "check_command.hpp"
#include "convert_command.hpp"
#include "core/diagnostics.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "demo/demo.hpp"
#include "diorama/preview.hpp"
#include "explain_text.hpp"
#include "extract_command.hpp"
#include "games/idtech/game/explain.hpp"
#include "info_text.hpp"
#include "inspect/reports.hpp"
#include "platform/process.hpp"
#include "shrink_command.hpp"

#include <fmt/core.h>

namespace diorama::cli {
namespace {

std::string summary_of(const std::string& output, const Rendered& rendered) {
    const std::string what = rendered.sequence
                                 ? fmt::format("sequence {} \"{}\"", *rendered.sequence,
                                               core::trim(rendered.sequence_name))
                             : rendered.is_map ? "the map"
                                               : "the rest pose";
    const std::string start = core::to_line(core::json_of(rendered.time));
    const std::string when =
        rendered.duration == Time{}
            ? fmt::format("at {} ms", start)
            : fmt::format("for {} ms from {} ms", core::to_line(core::json_of(rendered.duration)),
                          start);
    return core::printable(fmt::format("{}: {} {}", output, what, when));
}

Result<> run_render(const Request& request, const std::string& output, const Arguments& arguments,
                    Console& console) {
    const Result<Rendered> rendered =
        render_file(request, core::path_of(output), console.observer());
    DIORAMA_TRY(rendered);
    if (arguments.json) {
        return Console::print(
            core::to_line(inspect::render_report(output, *rendered, console.warnings())));
    }
    return arguments.quiet
               ? Result<>{}
               : Console::print(request.picture.plan ? core::printable(output + ": the floor plan")
                                                     : summary_of(output, *rendered));
}

Result<> run_info(const Arguments& arguments, Console& console) {
    const Result<Description> description = describe_file(arguments.request, console.observer());
    DIORAMA_TRY(description);
    const Json json = inspect::report_of(*description);
    return Console::print(arguments.json ? core::to_line(json) : info_text(json));
}

Result<> run_explain(const Arguments& arguments, Console& console) {
    Json explanation;
    const Result<> explained =
        idtech::explain(arguments.request, arguments.name, console.observer(), explanation);
    return explained ? Console::print(arguments.json ? core::to_line(explanation)
                                                     : explain_text(explanation))
                     : explained;
}

Result<> run_demo(const Arguments& arguments, Console& console) {
    const std::filesystem::path folder =
        core::path_of(arguments.output.empty() ? "diorama-demo" : arguments.output);
    DIORAMA_TRY(demo::write_sources(folder));
    if (Result<> made =
            demo::make_keep(folder, arguments.request, console.observer(Console::Progress::baking));
        !made || arguments.sources_only) {
        return made;
    }
    const auto render = [&](const demo::Shot& shot) {
        return run_render(shot.request, core::text_of(shot.output), arguments, console);
    };
    DIORAMA_TRY(demo::make_shots(folder, arguments.request, console.observer(), render));
    return arguments.json || arguments.quiet ? Result<>{}
                                             : Console::print(demo::next_steps(folder));
}

/// The viewer is a program of its own, so that a server needs no SDL.
Result<> run_view(const Arguments& arguments) {
    std::vector<std::string> words = arguments.words;
    words.front() = core::text_of(platform::program_beside("diorama-view"));
    return core::machine_error(
        "no-viewer", words.front(), "it cannot be started: " + platform::exec(words).message(),
        "install the package diorama-viewer, or keep diorama-view beside this program");
}

ExitStatus status_of(const Result<>& outcome) {
    if (outcome) {
        return done;
    }
    const Blame blame = outcome.error().blame;
    return blame == Blame::caller  ? wrong_usage
           : blame == Blame::input ? bad_input
                                   : machine_failed;
}

/// The standard library reports a lack of memory or of threads by throwing.
Result<> run_guarded(const Arguments& arguments, Console& console,
                     Result<> (*command)(const Arguments&, Console&)) {
    try {
        const Result<> outcome = command(arguments, console);
        return outcome ? Console::flush() : outcome;
    } catch (const std::bad_alloc&) {
        return core::machine_error("out-of-memory", arguments.request.input.file,
                                   "the memory ran out");
    } catch (const std::exception& failure) {
        return core::machine_error("system-failure", arguments.request.input.file, failure.what());
    }
}

} // namespace

ExitStatus run_to_the_end(const Arguments& arguments,
                          Result<> (*command)(const Arguments&, Console&)) {
    // Mesa's software driver has threads of its own, and draws on the caller's when it has none.
    if (const int threads = arguments.request.play.stage.threads;
        threads > 0 && arguments.command != Command::batch) {
        platform::suggest_environment("LP_NUM_THREADS", std::to_string(threads == 1 ? 0 : threads));
    }
    platform::keep_freed_memory();
    Console console{arguments.quiet};
    const Result<> outcome = run_guarded(arguments, console, command);
    console.close(outcome, arguments.request.input.data);
    return outcome && console.found_faults ? faults : status_of(outcome);
}

Result<> run(const Arguments& arguments, Console& console) {
    switch (arguments.command) {
    case Command::render:
        return run_render(arguments.request, arguments.output, arguments, console);
    case Command::view:
        return run_view(arguments);
    case Command::info:
        return run_info(arguments, console);
    case Command::trace:
        return inspect::trace(arguments.request, arguments.traced, Console::print,
                              console.observer());
    case Command::build:
        return run_build(arguments, console);
    case Command::bake:
        return run_bake(arguments, console);
    case Command::convert:
        return run_convert(arguments, console);
    case Command::explain:
        return run_explain(arguments, console);
    case Command::check:
        return run_check(arguments, console);
    case Command::batch:
        return run_batch(arguments, console);
    case Command::extract:
        return run_extract(arguments, console);
    case Command::shrink:
        return run_shrink(arguments, console);
    case Command::demo:
        break;
    }
    return run_demo(arguments, console);
}

} // namespace diorama::cli
