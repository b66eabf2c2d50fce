#include "image/texture_writer.hpp"

#include "core/diagnostics.hpp"
#include "image/blp1.hpp"
#include "image/source.hpp"

#include <stb_dxt.h>
#include <stb_image_resize.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace diorama::image {
namespace {

constexpr int block_side = 4;

struct Blp2Header {
    enum : std::uint8_t { palette = 1, blocks = 2 };
    enum : std::uint8_t { bc1 = 0, bc3 = 7, indexed = 8 };

    core::Tag tag = core::tag("BLP2");
    std::uint32_t content = 1;
    std::uint8_t encoding = blocks;
    std::uint8_t alpha_bits = 0;
    std::uint8_t format = bc1;
    std::uint8_t has_mipmaps = 1;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::array<std::uint32_t, 16> offsets{};
    std::array<std::uint32_t, 16> sizes{};
    std::array<Pixel, 256> colors{}; ///< Blue first.
};

int nearest_power_of_two(int side) {
    constexpr int largest = 4096;
    const auto below = static_cast<int>(std::bit_floor(static_cast<unsigned>(side)));
    return std::min(side - below < 2 * below - side ? below : 2 * below, largest);
}

struct DdsHeader {
    static constexpr std::uint32_t has_four_cc = 0x4;
    static constexpr std::uint32_t has_rgba = 0x41;

    core::Tag tag = core::tag("DDS ");
    std::uint32_t size = 124;
    std::uint32_t flags = 0x2'1007; ///< It states its capabilities, size, format and mipmaps.
    std::uint32_t height = 0;
    std::uint32_t width = 0;
    std::uint32_t pitch_or_size = 0;
    std::uint32_t depth = 0;
    std::uint32_t levels = 0;
    std::array<std::uint32_t, 11> reserved{};
    std::uint32_t format_size = 32;
    std::uint32_t format_flags = has_four_cc;
    core::Tag four_cc{};
    std::array<std::uint32_t, 5> bits_and_masks{};
    std::array<std::uint32_t, 5> capabilities{0x40'1008}; ///< A texture with mipmaps.
};

enum class Blocks { bc1, bc3, bc5 };

core::Bytes compress(const Image& image, Blocks kind) {
    const std::size_t block_bytes = kind == Blocks::bc1 ? 8 : 16;
    core::Bytes blocks;
    for (int top = 0; top < image.height; top += block_side) {
        for (int left = 0; left < image.width; left += block_side) {
            std::array<std::uint8_t, channels * block_side * block_side> block{};
            for (int i = 0; i < block_side * block_side; ++i) {
                const int x = std::min(left + i % block_side, image.width - 1);
                const int y = std::min(top + i / block_side, image.height - 1);
                std::copy_n(&image.pixels[(pixel_count(image.width, y) + x) * channels], channels,
                            &block[i * channels]);
            }
            blocks.resize(blocks.size() + block_bytes);
            std::uint8_t* packed = &blocks[blocks.size() - block_bytes];
            if (kind != Blocks::bc5) {
                stb_compress_dxt_block(packed, block.data(), kind == Blocks::bc3 ? 1 : 0,
                                       STB_DXT_HIGHQUAL);
                continue;
            }
            for (std::size_t i = 0; i < block.size() / 2; ++i) {
                block[i] = block[i / 2 * channels + i % 2];
            }
            stb_compress_bc5_block(packed, block.data());
        }
    }
    return blocks;
}

core::Bytes encode_dds(const Image& image, const Encoding& encoding) {
    constexpr std::uint32_t states_pitch = 0x8;
    constexpr std::uint32_t states_size = 0x8'0000;
    const bool is_raw = encoding.quality == 100;
    const Blocks kind = encoding.is_normal_map             ? Blocks::bc5
                        : has_uniform_alpha(image, opaque) ? Blocks::bc1
                                                           : Blocks::bc3;
    std::vector<Image> levels = with_mipmaps(image);
    DdsHeader header{.height = static_cast<std::uint32_t>(image.height),
                     .width = static_cast<std::uint32_t>(image.width),
                     .levels = static_cast<std::uint32_t>(levels.size())};
    header.flags |= is_raw ? states_pitch : states_size;
    if (is_raw) {
        header.format_flags = DdsHeader::has_rgba;
        header.bits_and_masks = {32, 0xFF'0000, 0xFF00, 0xFF, 0xFF00'0000};
    } else {
        header.four_cc = core::tag(kind == Blocks::bc1   ? "DXT1"
                                   : kind == Blocks::bc3 ? "DXT5"
                                                         : "ATI2");
    }
    core::ByteWriter writer;
    writer.write(header);
    for (Image& level : levels) {
        if (is_raw) {
            swap_red_and_blue(level);
        }
        writer.write_bytes(is_raw ? level.pixels : compress(level, kind));
        if (&level == levels.data()) {
            header.pitch_or_size = is_raw
                                       ? header.width * channels
                                       : static_cast<std::uint32_t>(writer.size() - sizeof header);
        }
    }
    writer.patch(0, header);
    return writer.finish();
}

/// With 32 bits, not packed and from the bottom up, which is all that Warcraft III is sure to read.
core::Bytes encode_tga(Image image) {
    constexpr std::uint8_t true_color = 2;
    core::ByteWriter writer;
    writer.write(std::array<std::uint8_t, 12>{0, 0, true_color});
    writer.write(std::array{static_cast<std::uint16_t>(image.width),
                            static_cast<std::uint16_t>(image.height)});
    writer.write(std::array<std::uint8_t, 2>{32, 8});
    swap_red_and_blue(image);
    const std::size_t row = pixel_count(image.width, 1) * channels;
    for (std::size_t y = image.height; y-- > 0;) {
        writer.write_bytes(std::span{image.pixels}.subspan(y * row, row));
    }
    return writer.finish();
}

} // namespace

Image resized(const Image& image, int width, int height) {
    const double share =
        width == 0
            ? 1
            : std::min(static_cast<double>(width) / std::max(image.width, image.height), 1.0);
    const auto shrunk = [share](int side) {
        return std::max(static_cast<int>(std::lround(side * share)), 1);
    };
    Image sized = width > 0 && height > 0 ? Image{width, height}
                                          : Image{shrunk(image.width), shrunk(image.height)};
    if (sized.width == image.width && sized.height == image.height) {
        return image;
    }
    sized.pixels.resize(pixel_count(sized.width, sized.height) * channels);
    if (stbir_resize_uint8(image.pixels.data(), image.width, image.height, 0, sized.pixels.data(),
                           sized.width, sized.height, 0, channels) == 0) {
        throw std::bad_alloc{};
    }
    return sized;
}

Image to_power_of_two(const Image& image) {
    return resized(image, nearest_power_of_two(image.width), nearest_power_of_two(image.height));
}

Result<core::Bytes> encode_texture(const Image& image, std::string_view extension,
                                   const Encoding& encoding, std::string_view name) {
    if (extension == ".tga" && std::max(image.width, image.height) > UINT16_MAX) {
        return core::error("image-encode", {name}, "a TGA has at most 65,535 pixels a side");
    }
    return extension == ".blp"   ? encode_blp1(image, name, encoding.quality)
           : extension == ".dds" ? encode_dds(image, encoding)
           : extension == ".tga" ? encode_tga(image)
                                 : encode_png(image);
}

core::Bytes encode_blp(Image image) {
    const bool with_alpha = !has_uniform_alpha(image, opaque);
    const bool is_plain =
        std::equal(image.pixels.begin() + channels, image.pixels.end(), image.pixels.begin());
    const std::uint8_t alpha = image.pixels[alpha_channel];
    Blp2Header header{.alpha_bits = static_cast<std::uint8_t>(with_alpha ? 8 : 0),
                      .format = with_alpha ? Blp2Header::bc3 : Blp2Header::bc1,
                      .width = static_cast<std::uint32_t>(image.width),
                      .height = static_cast<std::uint32_t>(image.height)};
    if (is_plain) {
        header.encoding = Blp2Header::palette;
        header.format = Blp2Header::indexed;
        header.colors[0] = {image.pixels[2], image.pixels[1], image.pixels[0], opaque};
    }
    core::ByteWriter writer;
    writer.write(header);
    const std::vector<Image> levels = with_mipmaps(std::move(image));
    for (std::size_t i = 0; i < std::min(levels.size(), header.offsets.size()); ++i) {
        const std::size_t count = pixel_count(levels[i].width, levels[i].height);
        core::Bytes data = is_plain ? core::Bytes(count)
                                    : compress(levels[i], with_alpha ? Blocks::bc3 : Blocks::bc1);
        if (is_plain && with_alpha) {
            data.resize(2 * count, alpha);
        }
        header.offsets[i] = static_cast<std::uint32_t>(writer.size());
        header.sizes[i] = static_cast<std::uint32_t>(data.size());
        writer.write_bytes(data);
    }
    writer.patch(0, header);
    return writer.finish();
}

} // namespace diorama::image
