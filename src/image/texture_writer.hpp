// Pixels to the textures that games take.
#pragma once

#include "core/bytes.hpp"
#include "diorama/image.hpp"
#include "diorama/result.hpp"

namespace diorama::image {

/// With no height, the width bounds the longer side, and nothing grows. With no width either, it
/// stays as it is.
Image resized(const Image& image, int width, int height);

/// Resampled so that each side is the nearest power of two, up to 4096.
Image to_power_of_two(const Image& image);

/// BLP2 with all its mipmaps. One of a single colour is exact, through a palette. Otherwise it is
/// DXT1 when every pixel is opaque, and DXT5 when not.
core::Bytes encode_blp(Image image);

struct Encoding {
    int quality = 90;           ///< Of a BLP's JPEG. At 100, a DDS is not compressed.
    bool is_normal_map = false; ///< A DDS then keeps red and green alone, as BC5.
};

/// By its extension: ".png", ".tga", or with all mipmaps ".dds" or ".blp", which is BLP1.
Result<core::Bytes> encode_texture(const Image& image, std::string_view extension,
                                   const Encoding& encoding, std::string_view name);

} // namespace diorama::image
