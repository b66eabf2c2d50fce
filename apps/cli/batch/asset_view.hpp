// All that an asset's card and page say, as the values for their templates.
#pragma once

#include "core/json.hpp"

namespace diorama::batch {

/// See `Gallery::show`. Each link is from the top of the output folder.
Json view_of(const Json& line, const Json& report, std::span<const std::string> users);

} // namespace diorama::batch
