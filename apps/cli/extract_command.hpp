// diorama extract.
#pragma once

#include "arguments.hpp"
#include "console.hpp"
#include "options.hpp"

namespace diorama::cli {

void add_extract_options(const Group& group, Arguments& arguments);
Result<> run_extract(const Arguments& arguments, Console& console);

} // namespace diorama::cli
