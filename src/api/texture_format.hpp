// Textures, as a kind of file for the tools.
#pragma once

#include "asset/format.hpp"

namespace diorama::api {

const asset::Format& texture_format();

} // namespace diorama::api
