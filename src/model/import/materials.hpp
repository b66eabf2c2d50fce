// The materials and pictures of an imported scene.
#pragma once

#include "model/import/read.hpp"

struct aiScene; // NOLINT(readability-identifier-naming): Assimp's name.

namespace diorama::importing {

/// Fills the model's materials, in the scene's order, and its pictures.
void read_materials(const aiScene& scene, Kind kind, model::Model& model);

/// Whether a material has a picture that `read_materials` passes over, such as a normal map.
bool has_other_maps(const aiScene& scene);

/// Multiplies in KHR_materials_emissive_strength, which Assimp 5.2 drops.
void apply_emissive_strength(core::ByteView gltf, Kind kind, model::Model& model);

} // namespace diorama::importing
