// Every command, with its options and examples. Help, the manual page and completion come from it.
#pragma once

#include "arguments.hpp"
#include "options.hpp"

namespace diorama::cli {

void add_commands(CLI::App& app, Arguments& arguments);

} // namespace diorama::cli
