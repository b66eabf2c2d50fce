// The kinds of Warcraft III file, as the rest of the program sees them.
#pragma once

#include "stage/format.hpp"

namespace diorama::warcraft {

/// MDX and MDL.
const stage::Format& model_format();
/// SLK.
const stage::Format& table_format();

} // namespace diorama::warcraft
