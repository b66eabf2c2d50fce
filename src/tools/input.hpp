// Mounting what a request names, and passing on what was wrong with it.
#pragma once

#include "tools/request.hpp"

namespace diorama::tools {

/// The data layers, without the file's own.
Result<Files> mount_data(const InputRequest& input);

/// Tells the observer each warning. A strict input fails when one is of a lacking dependency.
Result<> report(const std::vector<Diagnostic>& warnings, const InputRequest& input,
                const Observer& observer);

} // namespace diorama::tools
