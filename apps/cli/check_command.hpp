// The options and the report of `diorama check`.
#pragma once

#include "arguments.hpp"
#include "console.hpp"
#include "options.hpp"

namespace diorama::cli {

void add_mentions_option(const Group& group, std::vector<std::string>& paths);
void add_check_options(const Group& group, Arguments& arguments);
Result<> run_check(const Arguments& arguments, Console& console);

} // namespace diorama::cli
