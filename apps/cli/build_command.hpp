// The options and the report of `diorama build`.
#pragma once

#include "arguments.hpp"
#include "console.hpp"
#include "options.hpp"

namespace diorama::cli {

void add_build_options(const Group& group, Arguments& arguments);
Result<> run_build(const Arguments& arguments, Console& console);

} // namespace diorama::cli
