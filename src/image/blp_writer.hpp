// Pixels to a texture that World of Warcraft takes.
#pragma once

#include "core/bytes.hpp"
#include "diorama/image.hpp"

namespace diorama::image {

/// Resampled so that each side is the nearest power of two, up to 4096.
Image to_power_of_two(const Image& image);

/// BLP2 with all its mipmaps. One of a single colour is exact, through a palette. Otherwise it is
/// DXT1 when every pixel is opaque, and DXT5 when not.
core::Bytes encode_blp(Image image);

} // namespace diorama::image
