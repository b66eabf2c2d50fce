// The chain of smaller levels that a texture is drawn from.
#include "image/source.hpp"

#include <algorithm>

namespace diorama::image {
namespace {

/// A pixel with each channel in 16 bits of one word, so that one addition sums all four.
using Lanes = std::uint64_t;

constexpr Lanes each_lane = 0x0001'0001'0001'0001;
constexpr std::uint32_t even_bytes = 0x00FF'00FF;

Lanes load(const std::uint8_t* from) {
    std::uint32_t pixel = 0;
    std::memcpy(&pixel, from, channels);
    return (pixel & even_bytes) | Lanes{pixel & ~even_bytes} << 24;
}

void store(Lanes lanes, std::uint8_t* to) {
    lanes &= each_lane * 0xFF;
    const auto pixel = static_cast<std::uint32_t>(lanes | lanes >> 24);
    std::memcpy(to, &pixel, channels);
}

/// The usual case: every pixel is the mean of 2 x 2.
void halve_even(const Image& from, Image& half) {
    const std::size_t stride = static_cast<std::size_t>(from.width) * channels;
    std::uint8_t* to = half.pixels.data();
    for (int y = 0; y < from.height; y += 2) {
        const std::uint8_t* upper = &from.pixels[y * stride];
        const std::uint8_t* lower = upper + stride;
        for (std::size_t x = 0; x < stride; x += 2 * channels, to += channels) {
            const Lanes sum = load(upper + x) + load(upper + x + channels) + load(lower + x) +
                              load(lower + x + channels);
            store((sum + 2 * each_lane) >> 2, to);
        }
    }
}

/// Along an odd side the last box takes in the pixel that is left over.
void halve_odd(const Image& from, Image& half) {
    std::uint8_t* to = half.pixels.data();
    for (int y = 0; y < half.height; ++y) {
        const int bottom = y + 1 == half.height ? from.height : 2 * y + 2;
        for (int x = 0; x < half.width; ++x, to += channels) {
            const int right = x + 1 == half.width ? from.width : 2 * x + 2;
            Lanes sum = 0;
            for (int row = 2 * y; row < bottom; ++row) {
                for (int column = 2 * x; column < right; ++column) {
                    sum += load(&from.pixels[(pixel_count(from.width, row) + column) * channels]);
                }
            }
            const unsigned count = (bottom - 2 * y) * (right - 2 * x);
            Lanes mean = 0;
            for (int shift = 0; shift < 64; shift += 16) {
                const unsigned lane = static_cast<std::uint16_t>(sum >> shift);
                mean |= Lanes{(lane + count / 2) / count} << shift;
            }
            store(mean, to);
        }
    }
}

} // namespace

Image halve(const Image& from) {
    Image half{std::max(1, from.width / 2), std::max(1, from.height / 2)};
    half.pixels.resize(pixel_count(half.width, half.height) * channels);
    if (from.width % 2 == 0 && from.height % 2 == 0) {
        halve_even(from, half);
    } else {
        halve_odd(from, half);
    }
    return half;
}

std::vector<Image> with_mipmaps(Image top) {
    std::vector<Image> levels;
    levels.push_back(std::move(top));
    while (pixel_count(levels.back().width, levels.back().height) > 1) {
        levels.push_back(halve(levels.back()));
    }
    return levels;
}

} // namespace diorama::image
