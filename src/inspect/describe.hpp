// What is in a file of any format, and what it needs.
#pragma once

#include "diorama/request.hpp"

#include <nlohmann/json_fwd.hpp>

namespace diorama::inspect {

/// An archive is described itself, unless the request names a member.
Result<> describe(const Request& request, const Observer& observer,
                  nlohmann::ordered_json& description);

} // namespace diorama::inspect
