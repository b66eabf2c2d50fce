// The demo's source files, in memory.
#pragma once

#include "demo/parts.hpp"

namespace diorama::demo {

/// By their paths in the demo's folder. The same on every run.
Named<core::Bytes> make_sources();

/// Only the models, tables, maps and scripts, which take no time to make.
Named<core::Bytes> make_text_sources();

} // namespace diorama::demo
