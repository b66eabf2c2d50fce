// id Tech 4's files, as the tools see them.
#pragma once

#include "stage/format.hpp"

namespace diorama::idtech {

/// As a model, a map is all its brushes and patches, standing still.
const stage::Format& map_format();

/// LWO, ASE and md5mesh files, in the materials that they name.
const stage::Format& native_mesh_format();

/// Scripts and declaration files. They have no signature, so try every other format first.
const stage::Format& script_format();
const stage::Format& decl_format();

} // namespace diorama::idtech
