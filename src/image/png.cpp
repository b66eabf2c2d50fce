// PNG: libspng reads it. Writing needs so little of the format that it is done here.
#include "core/try.hpp"
#include "image/formats.hpp"
#include "image/rendering_mark.hpp"
#include "image/run_deflate.hpp"

#include <fmt/core.h>
#include <libdeflate.h>
#include <spng.h>

#include <memory>
#include <utility>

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
core::Bytes filter_up(const Image& image, std::size_t kept) {
    const std::size_t row_size = static_cast<std::size_t>(image.width) * channels;
    const std::size_t stride = 1 + static_cast<std::size_t>(image.width) * kept;
    // A pixel is written whole, and the next one overwrites what is not kept of it.
    core::Bytes filtered(stride * static_cast<std::size_t>(image.height) + 1);
    const core::Bytes zeros(row_size);
    const std::uint8_t* above = zeros.data();
    for (std::size_t y = 0; y < static_cast<std::size_t>(image.height); ++y) {
        const std::uint8_t* row = &image.pixels[y * row_size];
        std::uint8_t* to = &filtered[y * stride];
        *to++ = SPNG_FILTER_UP;
        constexpr std::size_t span = 32; // Those that do not differ are left at zero.
        for (std::size_t start = 0; start < row_size; start += span) {
            if (start + span <= row_size && std::memcmp(row + start, above + start, span) == 0) {
                continue;
            }
            std::uint8_t* pixel = to + start / channels * kept;
            for (std::size_t x = start; x < std::min(start + span, row_size); x += channels) {
                std::array<std::uint8_t, channels> difference{};
#pragma GCC unroll 4
                for (std::size_t channel = 0; channel < channels; ++channel) {
                    difference[channel] = row[x + channel] - above[x + channel];
                }
                std::memcpy(std::exchange(pixel, pixel + kept), difference.data(), channels);
            }
        }
        above = row;
    }
    filtered.pop_back();
    return filtered;
}

core::Bytes deflate_all(core::ByteView data, std::size_t /*pixel_size*/) {
    constexpr int level = 1;
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor{
        libdeflate_alloc_compressor(level), libdeflate_free_compressor};
    core::Bytes packed(libdeflate_zlib_compress_bound(compressor.get(), data.size()));
    packed.resize(libdeflate_zlib_compress(compressor.get(), data.data(), data.size(),
                                           packed.data(), packed.size()));
    return packed;
}

core::Bytes encode(const Image& image, core::Bytes (*deflate)(core::ByteView, std::size_t)) {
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
    const std::size_t kept = is_opaque ? 3 : channels;
    write_chunk(file, "IDAT", deflate(filter_up(image, kept), kept));
    write_chunk(file, "IEND", {});
    return file.finish();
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
    return encode(image, deflate_all);
}

core::Bytes encode_rendering_png(const Image& image) {
    return mark_as_rendering(encode(image, deflate_runs));
}

} // namespace diorama::image
