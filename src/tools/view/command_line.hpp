// A request, written back as the command that asks for it.
#pragma once

#include "tools/request.hpp"

namespace diorama::view {

/// For a POSIX shell. Options at their defaults are left out.
std::string render_command(const tools::Request& request, const std::string& output);

} // namespace diorama::view
