// A file in another format, chosen by the output's extension.
#pragma once

#include "asset/conversion.hpp"
#include "diorama/request.hpp"

namespace diorama::inspect {

Result<> convert(const Request& request, asset::Conversion conversion,
                 const std::filesystem::path& output, const Observer& observer);

} // namespace diorama::inspect
