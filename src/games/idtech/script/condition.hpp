// The expression of an #if, which has C's operators and C's precedence, on whole numbers.
#pragma once

#include "games/idtech/script/macros.hpp"

namespace diorama::idtech::script {

/// Reads the rest of an #if or #elif line.
bool holds(Cursor& line, const Macros& macros);

} // namespace diorama::idtech::script
