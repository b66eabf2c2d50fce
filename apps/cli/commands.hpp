// Runs a command, and prints its result for people or as JSON.
#pragma once

#include "arguments.hpp"
#include "console.hpp"

namespace diorama::cli {

Result<> run(const Arguments& arguments, Console& console);

/// Also reports what went wrong, even a lack of memory.
ExitStatus run_to_the_end(const Arguments& arguments,
                          Result<> (*command)(const Arguments&, Console&));

} // namespace diorama::cli
