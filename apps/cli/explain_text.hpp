// An explanation of an entity's keys, laid out for people.
#pragma once

#include "core/json.hpp"

namespace diorama::cli {

std::string explain_text(const Json& explanation);

} // namespace diorama::cli
