// The `diorama` command.
#include "commands.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory throws.
int main(int count, char** words) {
    using namespace diorama::cli;
    const std::variant<Arguments, ExitStatus> parsed = parse_arguments(count, words);
    const auto* arguments = std::get_if<Arguments>(&parsed);
    return arguments ? run_to_the_end(*arguments, run) : std::get<ExitStatus>(parsed);
}
