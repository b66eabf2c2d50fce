// The `diorama` command.
#include "commands.hpp"

#include "audio/no_cards.hpp"
#include "core/diagnostics.hpp"
#include "output/posix.hpp"

namespace diorama::cli {
namespace {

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
Result<> run_guarded(const Arguments& arguments, Console& console) {
    try {
        const Result<> outcome = run(arguments, console);
        return outcome ? Console::flush() : outcome;
    } catch (const std::bad_alloc&) {
        return core::machine_error("out-of-memory", arguments.request.input.file,
                                   "the memory ran out");
    } catch (const std::exception& failure) {
        return core::machine_error("system-failure", arguments.request.input.file, failure.what());
    }
}

ExitStatus run_command(const Arguments& arguments) {
    audio::ignore_sound_cards();
    // Mesa's software driver has threads of its own, and draws on the caller's when it has none.
    if (const int threads = arguments.request.play.stage.threads;
        threads > 0 && arguments.command != Command::batch) {
        output::suggest_environment("LP_NUM_THREADS", std::to_string(threads == 1 ? 0 : threads));
    }
    Console console{arguments.quiet};
    const Result<> outcome = run_guarded(arguments, console);
    console.close(outcome);
    return outcome && console.found_faults ? faults : status_of(outcome);
}

} // namespace
} // namespace diorama::cli

// NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory throws.
int main(int count, char** words) {
    using namespace diorama::cli;
    const std::variant<Arguments, ExitStatus> parsed = parse_arguments(count, words);
    const auto* arguments = std::get_if<Arguments>(&parsed);
    return arguments ? run_command(*arguments) : std::get<ExitStatus>(parsed);
}
