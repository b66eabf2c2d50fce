// The meshes of id Tech 4: ASE, LWO and md5mesh.
#pragma once

#include "model/import/read.hpp"

namespace diorama::importing {

Result<MeshFile> read_idtech_mesh(const vfs::File& file, Kind kind, asset::Loader& loader);

} // namespace diorama::importing
