// A scene as glTF 2.0, in metres with Y up, facing +Z.
#pragma once

#include "model/scene.hpp"

namespace diorama::gltf {

/// Either way it is one file, with its images within.
core::Bytes encode_gltf(const model::Scene& scene, bool binary);

} // namespace diorama::gltf
