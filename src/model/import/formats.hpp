// Ordinary meshes, as the tools see them.
#pragma once

#include "asset/format.hpp"

namespace diorama::importing {

const asset::Format& mesh_format();

} // namespace diorama::importing
