// The fast way to decode the JPEG streams that nearly all BLPs hold.
#pragma once

#include "image/source.hpp"

namespace diorama::image {

/// Fills `image`, which has the stream's size, from a faultless stream of four full planes in the
/// order B, G, R, A. False for any other stream, with the pixels in any state.
bool decode_planar_jpeg(core::ByteView stream, Image& image);

} // namespace diorama::image
