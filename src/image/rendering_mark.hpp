// A mark that tells the renderer's pictures from textures. A model's thumbnail often has the name
// of a texture that the model lacks, but for its extension, and must not be taken for it.
#pragma once

#include "core/bytes.hpp"

namespace diorama::image {

/// Takes a PNG or JPEG file as this program encodes it, and adds a comment that names the renderer.
core::Bytes mark_as_rendering(core::Bytes file);

bool is_rendering(core::ByteView file);

} // namespace diorama::image
