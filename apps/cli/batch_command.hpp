// The options and the report of `diorama batch`.
#pragma once

#include "arguments.hpp"
#include "console.hpp"
#include "options.hpp"

namespace diorama::cli {

void add_batch_options(const Group& group, Arguments& arguments);
Result<> run_batch(const Arguments& arguments, Console& console);

} // namespace diorama::cli
