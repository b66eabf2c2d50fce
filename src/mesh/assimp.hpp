// Assimp, which is opened on first use and sees only the layers.
#pragma once

#include "mesh/read.hpp"

struct aiScene; // NOLINT(readability-identifier-naming): Assimp's name.

namespace diorama::mesh {

/// Triangles with normals, checked by Assimp. Appends the other files that it asks for.
Result<std::shared_ptr<const aiScene>> import_scene(const vfs::File& file, Kind kind,
                                                    stage::Loader& loader,
                                                    std::vector<std::string>& companions);

} // namespace diorama::mesh
