// The last step of any text on its way to a terminal.
#pragma once

#include <string>
#include <string_view>

namespace diorama::core {

/// UTF-8 in which each character that `printable` would replace is written as \uXXXX, but for the
/// ASCII ones in `kept`. A line of JSON means the same afterwards.
std::string escape_controls(std::string_view text, std::string_view kept);

} // namespace diorama::core
