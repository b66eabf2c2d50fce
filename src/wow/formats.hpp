// The kinds of World of Warcraft file, as the rest of the program sees them.
#pragma once

#include "stage/format.hpp"

namespace diorama::wow {

/// WMO roots and groups.
const stage::Format& building_format();
/// M2.
const stage::Format& model_format();

} // namespace diorama::wow
