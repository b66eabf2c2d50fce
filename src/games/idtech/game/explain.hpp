// The keys that a def or a map's entity ends up with, and where each came from.
#pragma once

#include "diorama/request.hpp"

#include <nlohmann/json_fwd.hpp>

namespace diorama::idtech {

/// `name` is a def. When the request has a file, that is a map, and `name` may also be one of its
/// entities, or the index of one.
Result<> explain(const Request& request, const std::string& name, const Observer& observer,
                 nlohmann::ordered_json& explanation);

} // namespace diorama::idtech
