// A request, written back as the command that asks for it.
#pragma once

#include "diorama/request.hpp"

namespace diorama::viewer {

/// For this system's shells. Options at their defaults are left out.
std::string render_command(const Request& request, const std::string& output);

} // namespace diorama::viewer
