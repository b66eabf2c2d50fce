// A zlib stream that finds only runs of one pixel. Filtered renderings hold few other matches, and
// a general compressor spends most of its time in looking for them.
#pragma once

#include "core/bytes.hpp"

namespace diorama::image {

/// A pixel has from 1 to 4 bytes.
core::Bytes deflate_runs(core::ByteView data, std::size_t pixel_size);

} // namespace diorama::image
