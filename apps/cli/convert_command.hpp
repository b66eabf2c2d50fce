// The options and the report of `diorama convert`.
#pragma once

#include "arguments.hpp"
#include "console.hpp"
#include "options.hpp"

namespace diorama::cli {

void add_convert_options(const Group& group, Arguments& arguments);
Result<> run_convert(const Arguments& arguments, Console& console);

} // namespace diorama::cli
