// Ordinary meshes, as the tools see them.
#pragma once

#include "stage/format.hpp"

namespace diorama::mesh {

const stage::Format& mesh_format();

} // namespace diorama::mesh
