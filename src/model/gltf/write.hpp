// A Model as glTF 2.0, in metres with Y up, facing +Z.
#pragma once

#include "model/model.hpp"

namespace diorama::gltf {

/// Either way it is one file, with its images within. A texture that has no pixels and is no PNG or
/// JPEG file is only named. Hidden meshes show, unless `hide_by_joints` has been called.
core::Bytes encode_gltf(const model::Model& model, bool binary);

} // namespace diorama::gltf
