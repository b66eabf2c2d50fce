// A mark that tells the renderer's pictures from textures. A model's thumbnail often has the name
// of a texture that the model lacks, but for its extension, and must not be taken for it.
#pragma once

#include "core/bytes.hpp"
#include "image/image.hpp"

namespace diorama::image {

/// Takes a PNG or JPEG file as this program encodes it, and adds a comment that names the renderer.
core::Bytes mark_as_rendering(core::Bytes file);

/// A PNG with that mark. It is made faster than by `encode_png`, which suits a texture that
/// repeats.
core::Bytes encode_rendering_png(const Image& image);

bool is_rendering(core::ByteView file);

} // namespace diorama::image
