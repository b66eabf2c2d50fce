// Assimp, which is opened on first use and sees only the layers.
#pragma once

#include "model/import/read.hpp"

struct aiScene; // NOLINT(readability-identifier-naming): Assimp's name.

namespace diorama::importing {

/// Triangles with normals, checked by Assimp. Appends the other files that it asks for.
Result<std::shared_ptr<const aiScene>> import_scene(const vfs::File& file, Kind kind,
                                                    asset::Loader& loader,
                                                    std::vector<std::string>& companions);

Result<MeshFile> read_with_assimp(const vfs::File& file, Kind kind, asset::Loader& loader);

} // namespace diorama::importing
