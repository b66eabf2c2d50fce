// Textures, as a kind of file for the tools.
#pragma once

#include "stage/format.hpp"

namespace diorama::api {

const stage::Format& texture_format();

} // namespace diorama::api
