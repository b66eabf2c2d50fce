// What is the same on every system.
#include "platform/child.hpp"

#include "core/text.hpp"

namespace diorama::platform {

bool ChildProgram::feed(core::ByteView bytes) {
    refused_input_ = refused_input_ || !input_.send(bytes);
    return !refused_input_;
}

std::string ChildProgram::printed() const {
    core::Bytes start(400);
    std::string text;
    if (!log_.read(0, start)) {
        for (const std::string_view line : core::split(core::as_text(start), "\r\n")) {
            text.append(text.empty() ? ": " : " / ").append(line);
        }
    }
    return text;
}

} // namespace diorama::platform
