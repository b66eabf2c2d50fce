// What is in a file of any format, and what it needs.
#pragma once

#include "tools/request.hpp"

#include <nlohmann/json_fwd.hpp>

namespace diorama::tools {

/// An archive is described itself, unless the request names a member.
Result<> describe(const Request& request, const Observer& observer,
                  nlohmann::ordered_json& description);

} // namespace diorama::tools
