// The kinds of World of Warcraft file, as the rest of the program sees them.
#pragma once

#include "asset/format.hpp"

namespace diorama::wow {

/// WMO roots and groups.
const asset::Format& building_format();
/// M2.
const asset::Format& model_format();

} // namespace diorama::wow
