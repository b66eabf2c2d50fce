// A file in another format, chosen by the output's extension.
#pragma once

#include "stage/conversion.hpp"
#include "tools/request.hpp"

namespace diorama::tools {

Result<> convert(const Request& request, stage::Conversion conversion,
                 const std::filesystem::path& output, const Observer& observer);

} // namespace diorama::tools
