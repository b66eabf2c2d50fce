#include "image/blp_writer.hpp"

#include "image/source.hpp"

#include <stb_dxt.h>
#include <stb_image_resize.h>

#include <algorithm>
#include <bit>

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

core::Bytes compress(const Image& image, bool with_alpha) {
    const std::size_t block_bytes = with_alpha ? 16 : 8;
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
            stb_compress_dxt_block(&blocks[blocks.size() - block_bytes], block.data(),
                                   with_alpha ? 1 : 0, STB_DXT_HIGHQUAL);
        }
    }
    return blocks;
}

} // namespace

Image to_power_of_two(const Image& image) {
    Image sized{nearest_power_of_two(image.width), nearest_power_of_two(image.height)};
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
        core::Bytes data = is_plain ? core::Bytes(count) : compress(levels[i], with_alpha);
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
