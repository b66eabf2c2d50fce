// The block compression that BLP2 and DDS share.
#pragma once

#include "image/source.hpp"

namespace diorama::image {

constexpr int block_side = 4;

/// Row by row.
using Block = std::array<Pixel, block_side * block_side>;

/// RXGB is BC3 with red kept in alpha, as Doom 3's normal maps are.
enum class Blocks { bc1, bc2, bc3, bc4, bc4_signed, bc5, bc5_signed, bc7, rxgb };

const char* to_string(Blocks blocks);

int alpha_bits_of(Blocks blocks);

std::size_t level_bytes(Blocks blocks, int width, int height);

/// The level at `offset`. BC4 is grey. BC5 holds a normal's X and Y: they become R and G, and B is
/// its Z. Signed values are moved up, so that zero is 128.
Result<Image> decode_blocks(const Source& source, std::size_t offset, Blocks blocks, int width,
                            int height);

} // namespace diorama::image
