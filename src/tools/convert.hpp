// A file in another format, chosen by the output's extension.
#pragma once

#include "tools/request.hpp"

namespace diorama::tools {

Result<> convert(const Request& request, const std::filesystem::path& output,
                 const Observer& observer);

} // namespace diorama::tools
