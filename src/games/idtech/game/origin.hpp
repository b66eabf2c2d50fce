// Small conversions between the text of keys and what it stands for.
#pragma once

#include "core/diagnostics.hpp"
#include "core/text.hpp"
#include "diorama/args.hpp"

#include <fmt/core.h>

namespace diorama::idtech {

/// The file and line where a key was written; nowhere when a program or a rule made it.
inline core::Position place_of(const Arg& arg) {
    const std::string_view origin = arg.origin;
    const std::size_t colon = origin.rfind(':');
    const std::optional<int> line = core::parse_number<int>(origin.substr(colon + 1));
    return line ? core::Position{.file = origin.substr(0, colon), .line = line} : core::Position{};
}

/// Or where the entity is, when it lacks the key.
inline core::Position place_of(const Args& args, std::string_view key = "classname") {
    const Arg* arg = args.find(key);
    arg = arg ? arg : args.find("classname");
    return arg ? place_of(*arg) : core::Position{};
}

/// To six decimals, without the zeros at the end.
inline std::string number_text(float number) {
    std::string text = fmt::format("{:.6f}", number);
    text.erase(text.find_last_not_of('0') + 1);
    text.erase(text.find_last_not_of('.') + 1);
    return text;
}

} // namespace diorama::idtech
