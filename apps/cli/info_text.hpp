// A file's description, laid out for people. It knows no format: a list of objects becomes a table.
#pragma once

#include "core/json.hpp"

namespace diorama::cli {

std::string info_text(const Json& description);

} // namespace diorama::cli
