#include "image/blocks.hpp"

#include "core/try.hpp"
#include "image/bc7.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::image {
namespace {

struct Traits {
    const char* name;
    std::size_t bytes; ///< Of one block, which is one or two 64-bit words.
    int alpha_bits;
};

const Traits& traits_of(Blocks blocks) {
    static constexpr auto all = std::to_array<Traits>({
        {"bc1", 8, 1},
        {"bc2", 16, 4},
        {"bc3", 16, 8},
        {"bc4", 8, 0},
        {"bc4s", 8, 0},
        {"bc5", 16, 0},
        {"bc5s", 16, 0},
        {"bc7", 16, 8},
        {"rxgb", 16, 0},
    });
    return all[static_cast<std::size_t>(blocks)];
}

Pixel from_565(unsigned colour) {
    const unsigned red = colour >> 11;
    const unsigned green = (colour >> 5) & 0x3F;
    const unsigned blue = colour & 0x1F;
    return {static_cast<std::uint8_t>(red << 3 | red >> 2),
            static_cast<std::uint8_t>(green << 2 | green >> 4),
            static_cast<std::uint8_t>(blue << 3 | blue >> 2), opaque};
}

/// The value `step` of `steps` along the way from `from` to `to`.
std::uint8_t between(int from, int to, int step, int steps) {
    return static_cast<std::uint8_t>((from * (steps - step) + to * step + steps / 2) / steps);
}

Pixel between(const Pixel& from, const Pixel& to, int step, int steps) {
    return {between(from[0], to[0], step, steps), between(from[1], to[1], step, steps),
            between(from[2], to[2], step, steps), opaque};
}

/// Two end colours and 2-bit indices. Only BC1 has the mode with a transparent index.
void read_colours(std::uint64_t word, bool may_cut_out, Block& block) {
    const unsigned first = word & 0xFFFF;
    const unsigned second = (word >> 16) & 0xFFFF;
    std::array<Pixel, 4> palette{from_565(first), from_565(second)};
    if (first > second || !may_cut_out) {
        palette[2] = between(palette[0], palette[1], 1, 3);
        palette[3] = between(palette[0], palette[1], 2, 3);
    } else {
        palette[2] = between(palette[0], palette[1], 1, 2);
    }
    word >>= 32;
    for (Pixel& pixel : block) {
        pixel = palette[word & 3];
        word >>= 2;
    }
}

void read_explicit_alpha(std::uint64_t word, Block& block) {
    for (Pixel& pixel : block) {
        pixel[alpha_channel] = static_cast<std::uint8_t>((word & 0xF) * 17);
        word >>= 4;
    }
}

/// Two end values and 3-bit indices, into one channel.
void read_ramp(std::uint64_t word, std::size_t channel, Block& block) {
    const auto first = static_cast<std::uint8_t>(word);
    const auto second = static_cast<std::uint8_t>(word >> 8);
    std::array<std::uint8_t, 8> ramp{first, second, 0, 0, 0, 0, 0, 255};
    if (first > second) {
        for (int step = 1; step < 7; ++step) {
            ramp[step + 1] = between(first, second, step, 7);
        }
    } else {
        for (int step = 1; step < 5; ++step) {
            ramp[step + 1] = between(first, second, step, 5);
        }
    }
    word >>= 16;
    for (Pixel& pixel : block) {
        pixel[channel] = ramp[word & 7];
        word >>= 3;
    }
}

void rebuild_z(Block& block) {
    constexpr float half = 127.5F;
    for (Pixel& pixel : block) {
        const float x = pixel[0] - half;
        const float y = pixel[1] - half;
        const float z = std::sqrt(std::max(0.0F, half * half - x * x - y * y));
        pixel[2] = static_cast<std::uint8_t>(z + 128.0F);
        pixel[alpha_channel] = opaque;
    }
}

Block read_block(core::ByteReader& reader, Blocks blocks) {
    constexpr std::uint64_t signs = 0x8080; // Of the two ends of a ramp.
    Block block{};
    const auto first = reader.read<std::uint64_t>();
    switch (blocks) {
    case Blocks::bc1:
        read_colours(first, true, block);
        break;
    case Blocks::bc2:
        read_colours(reader.read<std::uint64_t>(), false, block);
        read_explicit_alpha(first, block);
        break;
    case Blocks::bc3:
        read_colours(reader.read<std::uint64_t>(), false, block);
        read_ramp(first, alpha_channel, block);
        break;
    case Blocks::rxgb:
        read_colours(reader.read<std::uint64_t>(), false, block);
        read_ramp(first, 0, block);
        break;
    case Blocks::bc4:
    case Blocks::bc4_signed:
        read_ramp(first ^ (blocks == Blocks::bc4 ? 0 : signs), 0, block);
        for (Pixel& pixel : block) {
            pixel = {pixel[0], pixel[0], pixel[0], opaque};
        }
        break;
    case Blocks::bc5:
    case Blocks::bc5_signed:
        read_ramp(first ^ (blocks == Blocks::bc5 ? 0 : signs), 0, block);
        read_ramp(reader.read<std::uint64_t>() ^ (blocks == Blocks::bc5 ? 0 : signs), 1, block);
        rebuild_z(block);
        break;
    case Blocks::bc7:
        block = decode_bc7(first, reader.read<std::uint64_t>());
        break;
    }
    return block;
}

void place(const Block& block, int left, int top, Image& image) {
    const int columns = std::min(block_side, image.width - left);
    const int rows = std::min(block_side, image.height - top);
    for (int row = 0; row < rows; ++row) {
        std::uint8_t* to = &image.pixels[(pixel_count(image.width, top + row) + left) * channels];
        // The constant size of a whole row compiles to one move.
        if (columns == block_side) {
            std::memcpy(to, &block[row * block_side], block_side * channels);
        } else {
            std::memcpy(to, &block[row * block_side], columns * channels);
        }
    }
}

} // namespace

const char* to_string(Blocks blocks) {
    return traits_of(blocks).name;
}

int alpha_bits_of(Blocks blocks) {
    return traits_of(blocks).alpha_bits;
}

std::size_t level_bytes(Blocks blocks, int width, int height) {
    return traits_of(blocks).bytes * pixel_count((width + block_side - 1) / block_side,
                                                 (height + block_side - 1) / block_side);
}

Result<Image> decode_blocks(const Source& source, std::size_t offset, Blocks blocks, int width,
                            int height) {
    const auto data = source.pixel_data(offset, level_bytes(blocks, width, height));
    DIORAMA_TRY(data);
    auto image = source.allocate(width, height);
    if (!image) {
        return image;
    }
    core::ByteReader reader{*data};
    for (int top = 0; top < height; top += block_side) {
        for (int left = 0; left < width; left += block_side) {
            place(read_block(reader, blocks), left, top, *image);
        }
    }
    return image;
}

} // namespace diorama::image
