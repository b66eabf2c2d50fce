// `diorama shrink`: its options and what it prints.
#pragma once

#include "arguments.hpp"
#include "console.hpp"
#include "options.hpp"

namespace diorama::cli {

void add_shrink_options(const Group& group, Arguments& arguments);
Result<> run_shrink(const Arguments& arguments, Console& console);

} // namespace diorama::cli
