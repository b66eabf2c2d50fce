// The readers behind `read_mesh`.
#pragma once

#include "model/import/read.hpp"

namespace diorama::importing {

/// For `Model::to_stage`.
constexpr glm::mat3 y_up_facing_z{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}};

Result<MeshFile> read_gltf(const vfs::File& file, Kind kind, asset::Loader& loader,
                           std::string_view further_scene);
Result<MeshFile> read_obj(const vfs::File& file, asset::Loader& loader);
/// Assimp reads it in a child process, within limits of time and memory.
Result<MeshFile> read_fbx(const vfs::File& file, asset::Loader& loader);

} // namespace diorama::importing
