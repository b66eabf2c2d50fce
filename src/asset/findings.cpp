#include "asset/findings.hpp"

#include <fmt/core.h>

#include <array>

namespace diorama {

const char* to_string(Grade grade) {
    constexpr std::array names{"unused", "warning", "severe", "error"};
    return names[static_cast<std::size_t>(grade)];
}

std::string to_string(const Subject& subject) {
    if (subject.kind == Subject::Kind::file) {
        return {};
    }
    const std::string record = subject.name.empty()
                                   ? fmt::format("{} {}", subject.noun, subject.index)
                                   : fmt::format("{} \"{}\"", subject.noun, subject.name);
    return subject.detail.empty() ? record : fmt::format("{}, {}", record, subject.detail);
}

} // namespace diorama
