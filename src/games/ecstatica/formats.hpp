// Ecstatica's files, as the rest of the program sees them.
#pragma once

#include "asset/format.hpp"

namespace diorama::ecstatica {

/// FANT, in its binary form and as text.
const asset::Format& fant_format();

} // namespace diorama::ecstatica
