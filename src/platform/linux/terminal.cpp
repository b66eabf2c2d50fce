#include "platform/terminal.hpp"

#include <unistd.h>

namespace diorama::platform {

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) == 1;
}

void write_text(std::FILE* stream, std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stream);
}

bool is_console_its_own() {
    return false;
}

std::vector<std::string> expand_wildcards(const std::string& word) {
    return {word};
}

} // namespace diorama::platform
