// Builders of small texture files.
#pragma once

#include "image/image.hpp"
#include "support/check.hpp"

#include <array>

namespace diorama::image::fixtures {

using core::Bytes;
using Rgba = std::array<int, 4>;

inline Bytes operator+(Bytes first, const Bytes& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

inline Bytes words(const std::vector<std::uint32_t>& values) {
    core::ByteWriter writer;
    writer.write_array(values);
    return writer.finish();
}

inline Bytes text(std::string_view characters) {
    return {characters.begin(), characters.end()};
}

inline Image decoded(const Bytes& file, const DecodeOptions& options = {}) {
    return test::must(decode(file, "texture", options));
}

inline Rgba pixel(const Image& image, int x, int y = 0) {
    const std::uint8_t* at = &image.pixels.at((y * image.width + x) * 4);
    return {at[0], at[1], at[2], at[3]};
}

inline Image filled(int width, int height, const Bytes& colour) {
    Image image{width, height};
    for (int i = 0; i < width * height; ++i) {
        image.pixels.insert(image.pixels.end(), colour.begin(), colour.end());
    }
    return image;
}

/// The level tables for one level, then the palette or JPEG header, then that level.
inline Bytes with_one_level(const Bytes& header, const Bytes& table, const Bytes& level) {
    std::vector<std::uint32_t> places(32);
    places[0] = header.size() + 128 + table.size();
    places[16] = level.size();
    return header + words(places) + table + level;
}

inline Bytes blp1(std::uint32_t content, std::uint32_t alpha_bits, std::uint32_t width,
                  std::uint32_t height, const Bytes& table, const Bytes& level) {
    return with_one_level(text("BLP1") + words({content, alpha_bits, width, height, 4, 0}), table,
                          level);
}

/// Entry 1 is orange, stored as B, G, R and a fourth byte that is not alpha.
inline Bytes palette() {
    return Bytes{0, 0, 0, 0, 10, 120, 250, 77} + Bytes(254 * 4);
}

inline Bytes blp2(std::uint8_t encoding, std::uint8_t alpha_bits, std::uint8_t alpha_type,
                  std::uint32_t width, const Bytes& level, const Bytes& table = palette()) {
    return with_one_level(text("BLP2") + words({1}) + Bytes{encoding, alpha_bits, alpha_type, 0} +
                              words({width, 1}),
                          table, level);
}

/// `format` is the flags, the four characters, the depth and the four masks.
inline Bytes dds(std::uint32_t width, std::uint32_t height, const Bytes& format,
                 const Bytes& data) {
    return text("DDS ") + words({124, 0, height, width, 0, 0, 1}) + Bytes(44) + words({32}) +
           format + Bytes(48 - format.size()) + data;
}

inline Bytes four_cc(std::string_view code) {
    return words({4}) + text(code);
}

/// Blocks of colour whose rows use the indices 0, 1, 2, 3.
inline Bytes red_to_blue() {
    return {0x00, 0xF8, 0x1F, 0x00, 0xE4, 0xE4, 0xE4, 0xE4};
}

inline Bytes blue_to_red() {
    return {0x1F, 0x00, 0x00, 0xF8, 0xE4, 0xE4, 0xE4, 0xE4};
}

inline Bytes tga(std::uint8_t type, std::uint8_t width, std::uint8_t height, std::uint8_t depth,
                 std::uint8_t descriptor, const Bytes& data) {
    return Bytes{0, 0, type} + Bytes(9) + Bytes{width, 0, height, 0, depth, descriptor} + data;
}

} // namespace diorama::image::fixtures
