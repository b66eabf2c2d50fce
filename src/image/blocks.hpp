// The block compression that BLP2 and DDS share.
#pragma once

#include "image/source.hpp"

namespace diorama::image {

enum class Blocks { bc1, bc2, bc3, bc5 };

const char* to_string(Blocks blocks);

std::size_t level_bytes(Blocks blocks, int width, int height);

/// The level at `offset`. BC5 holds a normal's X and Y: they become R and G, and B is its Z.
Result<Image> decode_blocks(const Source& source, std::size_t offset, Blocks blocks, int width,
                            int height);

} // namespace diorama::image
