// The options and the report of `diorama bake`.
#pragma once

#include "arguments.hpp"
#include "console.hpp"
#include "options.hpp"

namespace diorama::cli {

void add_bake_options(const Group& group, Arguments& arguments);
Result<> run_bake(const Arguments& arguments, Console& console);

} // namespace diorama::cli
