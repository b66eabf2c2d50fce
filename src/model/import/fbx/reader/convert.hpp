// From Assimp's scene to the answer that the library gets.
#pragma once

#include "model/import/fbx/transfer.hpp"

#include <assimp/scene.h>

namespace diorama::importing::fbx {

/// In the scene's order, with their pictures.
void read_materials(const aiScene& scene, Answer& answer);

/// All but the materials, which must have been read.
void read_scene(const aiScene& scene, Answer& answer);

} // namespace diorama::importing::fbx
