// The `diorama` command.
#include "commands.hpp"
#include "platform/process.hpp"
#include "platform/terminal.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory throws.
int main(int count, char** words) {
    using namespace diorama::cli;
    const std::variant<Arguments, ExitStatus> parsed =
        parse_arguments(diorama::platform::command_line(count, words));
    const auto* arguments = std::get_if<Arguments>(&parsed);
    if (!arguments && std::get<ExitStatus>(parsed) == wrong_usage &&
        diorama::platform::is_console_its_own()) {
        Console{false}.say(
            "\nThis program is for a terminal, such as PowerShell. To look at a file in a window, "
            "drop it on diorama-view.exe.\nPress Enter to close this.");
        std::getchar();
    }
    return arguments ? run_to_the_end(*arguments, run) : std::get<ExitStatus>(parsed);
}
