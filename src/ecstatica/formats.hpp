// Ecstatica's files, as the rest of the program sees them.
#pragma once

#include "stage/format.hpp"

namespace diorama::ecstatica {

/// FANT, in its binary form and as text.
const stage::Format& fant_format();

} // namespace diorama::ecstatica
