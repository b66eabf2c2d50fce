// Names that every system can give to a file.
#pragma once

#include <string>

namespace diorama::output {

/// One part of a path, with '_' for each character that Windows forbids or drops, and before a name
/// that it takes for a device. It is the same on every system, so that results can be copied to
/// any.
std::string portable_name(std::string name);

} // namespace diorama::output
