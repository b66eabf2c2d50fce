// Runs a command, and prints its result for people or as JSON.
#pragma once

#include "arguments.hpp"
#include "console.hpp"

namespace diorama::cli {

Result<> run(const Arguments& arguments, Console& console);

} // namespace diorama::cli
