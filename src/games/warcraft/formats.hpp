// The kinds of Warcraft III file, as the rest of the program sees them.
#pragma once

#include "asset/format.hpp"

namespace diorama::warcraft {

/// MDX and MDL.
const asset::Format& model_format();
/// SLK.
const asset::Format& table_format();

} // namespace diorama::warcraft
