// An explanation of an entity's keys, laid out for people.
#pragma once

#include "tools/json.hpp"

namespace diorama::cli {

std::string explain_text(const tools::Json& explanation);

} // namespace diorama::cli
