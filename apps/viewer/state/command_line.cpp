#include "viewer/state/command_line.hpp"

#include "api/request_options.hpp"

namespace diorama::viewer {

std::string render_command(const Request& request, const std::string& output) {
    std::string command = "diorama render " + core::shell_word(request.input.file);
    for (const auto& [name, value] : api::settings_of(request)) {
        // Numbers follow '=', since they may begin with a minus.
        const bool is_numbers = value && !value->empty() &&
                                value->find_first_not_of("0123456789+-.,e") == std::string::npos;
        command += ' ' + name;
        command += !value ? "" : is_numbers ? '=' + *value : ' ' + core::shell_word(*value);
    }
    return command + " -o " + core::shell_word(output);
}

} // namespace diorama::viewer
