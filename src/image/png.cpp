// PNG: libspng reads it. Writing needs so little of the format that libdeflate alone does it.
#include "core/try.hpp"
#include "image/formats.hpp"

#include <fmt/core.h>
#include <libdeflate.h>
#include <spng.h>

#include <memory>

namespace diorama::image {
namespace {

constexpr std::size_t size_offset = 16;

struct Png {
    std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> context{spng_ctx_new(0), spng_ctx_free};
    spng_ihdr header{};
};

Diagnostic refusal(const Source& source, int status) {
    return source.damaged({}, fmt::format("the PNG cannot be decoded: {}", spng_strerror(status)));
}

Result<Png> open_png(const Source& source) {
    constexpr std::size_t most_metadata = std::size_t{64} << 20;
    Png png;
    spng_set_chunk_limits(png.context.get(), most_metadata, most_metadata);
    spng_set_png_buffer(png.context.get(), source.bytes.data(), source.bytes.size());
    if (const int status = spng_get_ihdr(png.context.get(), &png.header); status != SPNG_OK) {
        return refusal(source, status);
    }
    DIORAMA_TRY(source.check_sides(png.header.width, png.header.height, size_offset));
    return png;
}

void write_big_endian(core::ByteWriter& writer, std::uint32_t value) {
    for (int shift = 24; shift >= 0; shift -= 8) {
        writer.write(static_cast<std::uint8_t>(value >> shift));
    }
}

void write_chunk(core::ByteWriter& writer, std::string_view type, core::ByteView data) {
    write_big_endian(writer, static_cast<std::uint32_t>(data.size()));
    writer.write_bytes(core::as_bytes(type));
    writer.write_bytes(data);
    const std::uint32_t crc = libdeflate_crc32(0, type.data(), type.size());
    write_big_endian(writer, data.empty() ? crc : libdeflate_crc32(crc, data.data(), data.size()));
}

/// Each row as its difference from the one above, keeping the first `Kept` channels.
template <std::size_t Kept>
core::Bytes filter_up(const Image& image) {
    const auto width = static_cast<std::size_t>(image.width);
    core::Bytes filtered((1 + width * Kept) * static_cast<std::size_t>(image.height));
    const core::Bytes zeros(width * channels);
    const std::uint8_t* above = zeros.data();
    const std::uint8_t* row = image.pixels.data();
    std::uint8_t* to = filtered.data();
    for (int y = 0; y < image.height; ++y) {
        *to++ = SPNG_FILTER_UP;
        for (std::size_t x = 0; x < width * channels; x += channels) {
#pragma GCC unroll 4
            for (std::size_t channel = 0; channel < Kept; ++channel) {
                *to++ = static_cast<std::uint8_t>(row[x + channel] - above[x + channel]);
            }
        }
        above = row;
        row += width * channels;
    }
    return filtered;
}

core::Bytes compress(core::ByteView data) {
    constexpr int level = 1;
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor{
        libdeflate_alloc_compressor(level), libdeflate_free_compressor};
    core::Bytes packed(libdeflate_zlib_compress_bound(compressor.get(), data.size()));
    packed.resize(libdeflate_zlib_compress(compressor.get(), data.data(), data.size(),
                                           packed.data(), packed.size()));
    return packed;
}

} // namespace

Result<Header> read_png_header(const Source& source) {
    const auto png = open_png(source);
    DIORAMA_TRY(png);
    const spng_ihdr& header = png->header;
    const bool indexed = header.color_type == SPNG_COLOR_TYPE_INDEXED;
    int alpha_bits = 0;
    if (header.color_type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA ||
        header.color_type == SPNG_COLOR_TYPE_GRAYSCALE_ALPHA) {
        alpha_bits = header.bit_depth;
    } else if (spng_trns keyed{}; spng_get_trns(png->context.get(), &keyed) == SPNG_OK) {
        alpha_bits = indexed ? 8 : 1;
    }
    return Header{.kind = Kind::png,
                  .format = "png",
                  .encoding = indexed ? "palette" : "deflate",
                  .width = static_cast<int>(header.width),
                  .height = static_cast<int>(header.height),
                  .alpha_bits = alpha_bits};
}

Result<Image> decode_png(const Source& source) {
    constexpr std::size_t best_deflate_ratio = 1032;
    const auto png = open_png(source);
    DIORAMA_TRY(png);
    const auto width = static_cast<int>(png->header.width);
    const auto height = static_cast<int>(png->header.height);
    const std::size_t least_unpacked = pixel_count(width, height) * png->header.bit_depth / 8;
    if (least_unpacked / best_deflate_ratio > source.bytes.size()) {
        return source.damaged(
            size_offset, fmt::format("the file is too short for {} x {} pixels", width, height));
    }
    auto image = source.allocate(width, height);
    if (!image) {
        return image;
    }
    const int status = spng_decode_image(png->context.get(), image->pixels.data(),
                                         image->pixels.size(), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    if (status != SPNG_OK) {
        return refusal(source, status);
    }
    // Only reading on tests the checksum of the last pixels.
    if (const int rest = spng_decode_chunks(png->context.get()); rest == SPNG_ECHUNK_CRC) {
        source.note_damage({}, spng_strerror(rest));
    } else if (rest != SPNG_OK) {
        source.note_oddity({}, spng_strerror(rest));
    }
    return image;
}

core::Bytes encode_png(const Image& image) {
    const bool is_opaque = has_uniform_alpha(image, opaque);
    const std::uint8_t colour_type =
        is_opaque ? SPNG_COLOR_TYPE_TRUECOLOR : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
    core::ByteWriter header;
    write_big_endian(header, static_cast<std::uint32_t>(image.width));
    write_big_endian(header, static_cast<std::uint32_t>(image.height));
    header.write(std::array<std::uint8_t, 5>{8, colour_type, 0, 0, SPNG_INTERLACE_NONE});

    core::ByteWriter file;
    file.write_bytes(core::as_bytes("\x89PNG\r\n\x1A\n"));
    write_chunk(file, "IHDR", header.finish());
    write_chunk(file, "IDAT", compress(is_opaque ? filter_up<3>(image) : filter_up<4>(image)));
    write_chunk(file, "IEND", {});
    return file.finish();
}

} // namespace diorama::image
