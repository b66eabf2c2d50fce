// What the driver of the current context is, and what it can do.
#pragma once

#include "diorama/gl_renderer.hpp"

namespace diorama::render {

/// Without one, libepoxy aborts at the first function that it has yet to look up.
bool has_context();
Result<> require_context();

/// Fails when no context is current, or when it is older than OpenGL 3.3 or OpenGL ES 3.0.
Result<Driver> ask_driver();

Diagnostic driver_error(std::string message);

/// Fails when a call has failed since the last check.
Result<> check_for_errors();

void enable(unsigned capability, bool on);

} // namespace diorama::render
