// A batch's results as one static page, in pieces, so that none of it has to stay in memory.
#pragma once

#include "core/json.hpp"

namespace diorama::batch {

std::string_view gallery_start();
/// For a line of the manifest. Whatever its names hold shows as plain text.
std::string gallery_card(const Json& entry);
std::string_view gallery_end();

} // namespace diorama::batch
