// The macros that the games' own definitions would give.
#pragma once

#include <string>

namespace diorama::idtech::script {

/// As the text of a script.
std::string stock_macros();

} // namespace diorama::idtech::script
