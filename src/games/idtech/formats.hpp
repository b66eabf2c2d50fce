// id Tech 4's files, as the tools see them.
#pragma once

#include "asset/format.hpp"

namespace diorama::idtech {

/// As a model, a map is all its brushes and patches, standing still.
const asset::Format& map_format();

/// LWO, ASE and md5mesh files, in the materials that they name.
const asset::Format& native_mesh_format();

/// Scripts and declaration files. They have no signature, so try every other format first.
const asset::Format& script_format();
const asset::Format& decl_format();

} // namespace diorama::idtech
