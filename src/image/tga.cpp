// Truevision TGA. stb_image decodes it, once the file is known to be whole.
#include "core/try.hpp"
#include "image/formats.hpp"

#include <stb_image.h>

#include <algorithm>
#include <limits>
#include <memory>

namespace diorama::image {
namespace {

enum ImageType : std::uint8_t { mapped = 1, true_colour = 2, grey = 3, run_length_flag = 8 };
enum Descriptor : std::uint8_t { alpha_mask = 0x0F, right_to_left = 0x10, interleaved = 0xC0 };

constexpr std::size_t header_size = 18;

struct Tga {
    int type = 0;
    bool run_length = false;
    int width = 0;
    int height = 0;
    int pixel_bits = 0;
    int descriptor = 0;
    std::size_t first_entry = 0; ///< The index that the palette starts with.
    std::size_t entry_bytes = 0;
    std::size_t palette_offset = 0;
    std::size_t data_offset = 0;
};

bool is_colour_depth(int bits) {
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

std::size_t whole_bytes(int bits) {
    return static_cast<std::size_t>(bits + 7) / 8;
}

/// Nothing unless every field holds a value that the format defines.
std::optional<Tga> read_tga(core::ByteView bytes) {
    core::ByteReader reader{bytes};
    const auto [id_length, has_map, type] = reader.read<std::array<std::uint8_t, 3>>();
    const auto [map_start, map_length] = reader.read<std::array<std::uint16_t, 2>>();
    const auto map_bits = reader.read<std::uint8_t>();
    const auto [left, top, width, height] = reader.read<std::array<std::uint16_t, 4>>();
    const auto [pixel_bits, descriptor] = reader.read<std::array<std::uint8_t, 2>>();
    const Tga tga{.type = type & ~run_length_flag,
                  .run_length = (type & run_length_flag) != 0,
                  .width = width,
                  .height = height,
                  .pixel_bits = pixel_bits,
                  .descriptor = descriptor,
                  .first_entry = map_start,
                  .entry_bytes = has_map * whole_bytes(map_bits),
                  .palette_offset = header_size + id_length,
                  .data_offset =
                      header_size + id_length + has_map * map_length * whole_bytes(map_bits)};
    const bool small_pixels = pixel_bits == 8 || pixel_bits == 16;
    const bool valid_map = has_map == 1 && map_length > 0 && is_colour_depth(map_bits);
    const bool valid_pixels =
        (tga.type == mapped && valid_map && small_pixels) ||
        (tga.type == grey && (has_map == 0 || valid_map) && small_pixels) ||
        (tga.type == true_colour && (has_map == 0 || valid_map) && is_colour_depth(pixel_bits));
    if (reader.failed() || !valid_pixels || width == 0 || height == 0 ||
        (descriptor & interleaved) != 0 || (descriptor & alpha_mask) > 8) {
        return std::nullopt;
    }
    return tga;
}

/// How many bytes the pixels take; more than the file has when it is cut off.
std::size_t data_size(core::ByteView bytes, const Tga& tga) {
    constexpr std::uint8_t repeat_flag = 0x80;
    const std::size_t count = pixel_count(tga.width, tga.height);
    const std::size_t pixel_bytes = whole_bytes(tga.pixel_bits);
    if (!tga.run_length) {
        return count * pixel_bytes;
    }
    std::size_t at = tga.data_offset;
    for (std::size_t done = 0; done < count;) {
        if (at >= bytes.size()) {
            return at + 1 + pixel_bytes - tga.data_offset;
        }
        const std::size_t run = std::min<std::size_t>((bytes[at] & ~repeat_flag) + 1, count - done);
        at += 1 + pixel_bytes * ((bytes[at] & repeat_flag) != 0 ? 1 : run);
        done += run;
    }
    return at - tga.data_offset;
}

/// The file as stb_image needs it: with a palette only if the pixels use one, and then from index
/// 0.
core::Bytes with_plain_palette(core::ByteView bytes, const Tga& tga) {
    constexpr std::size_t has_map_offset = 1;
    constexpr std::size_t first_entry_offset = 3;
    constexpr std::size_t entries_offset = 5;
    core::Bytes palette;
    if (tga.type == mapped) {
        palette.resize(tga.first_entry * tga.entry_bytes);
        palette.insert(palette.end(), bytes.begin() + tga.palette_offset,
                       bytes.begin() + tga.data_offset);
        palette.resize(std::min(palette.size(), UINT16_MAX * tga.entry_bytes));
    }
    core::ByteWriter out;
    out.write_bytes(bytes.first(tga.palette_offset));
    out.patch(has_map_offset, static_cast<std::uint8_t>(tga.type == mapped));
    out.patch(first_entry_offset, std::uint16_t{0});
    out.patch(entries_offset, static_cast<std::uint16_t>(palette.size() / tga.entry_bytes));
    out.write_bytes(palette);
    out.write_bytes(bytes.subspan(tga.data_offset));
    return out.finish();
}

void mirror(Image& image) {
    for (int y = 0; y < image.height; ++y) {
        std::uint8_t* left = &image.pixels[pixel_count(image.width, y) * channels];
        std::uint8_t* right = left + (image.width - 1) * channels;
        for (; left < right; left += channels, right -= channels) {
            std::swap_ranges(left, left + channels, right);
        }
    }
}

} // namespace

bool looks_like_tga(core::ByteView bytes) {
    return read_tga(bytes).has_value();
}

Result<Header> read_tga_header(const Source& source) {
    const Tga tga = *read_tga(source.bytes);
    const char* plain = tga.type == mapped ? "palette" : "raw";
    return Header{.kind = Kind::tga,
                  .format = "tga",
                  .encoding = tga.run_length ? "rle" : plain,
                  .width = tga.width,
                  .height = tga.height,
                  .alpha_bits = tga.descriptor & alpha_mask};
}

Result<Image> decode_tga(const Source& source) {
    const Tga tga = *read_tga(source.bytes);
    DIORAMA_TRY(source.pixel_data(tga.data_offset, data_size(source.bytes, tga)));
    auto image = source.allocate(tga.width, tga.height);
    if (!image) {
        return image;
    }
    const core::Bytes plain =
        tga.entry_bytes > 0 ? with_plain_palette(source.bytes, tga) : core::Bytes{};
    const core::ByteView bytes = plain.empty() ? source.bytes : plain;
    const auto size = std::min<std::size_t>(bytes.size(), std::numeric_limits<int>::max());
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels{
        stbi_load_from_memory(bytes.data(), static_cast<int>(size), &width, &height, nullptr,
                              channels),
        stbi_image_free};
    if (!pixels || width != tga.width || height != tga.height) {
        return source.damaged(tga.data_offset, "the TGA pixels cannot be decoded");
    }
    std::copy_n(pixels.get(), image->pixels.size(), image->pixels.begin());
    if ((tga.descriptor & right_to_left) != 0) {
        mirror(*image);
    }
    // Some programs declare no alpha and mean it; others declare none and store it all the same.
    if ((tga.descriptor & alpha_mask) == 0 && has_uniform_alpha(*image, 0)) {
        make_opaque(*image);
    }
    return image;
}

} // namespace diorama::image
