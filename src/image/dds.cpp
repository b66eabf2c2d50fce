// DirectDraw surfaces: block compressed, or uncompressed with a bit mask per channel.
#include "core/try.hpp"
#include "image/blocks.hpp"
#include "image/formats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace diorama::image {
namespace {

using Masks = std::array<std::uint32_t, channels>;

struct StoredHeader {
    core::Tag magic;
    std::uint32_t size, flags, height, width, pitch, depth, levels;
    std::array<std::uint32_t, 11> reserved;
    std::uint32_t format_size, format_flags;
    core::Tag four_cc;
    std::uint32_t pixel_bits;
    Masks masks;
    std::array<std::uint32_t, 5> caps;
};
static_assert(sizeof(StoredHeader) == 128);

struct Dx10Header {
    std::uint32_t format, dimension, flags, array_size, more_flags;
};

enum FormatFlag : std::uint32_t {
    has_alpha = 0x1,
    alpha_only = 0x2,
    has_four_cc = 0x4,
    paletted = 0x20,
    luminance = 0x20000,
};

/// Blocks, or else `pixel_bytes` a pixel.
struct Layout {
    std::optional<Blocks> blocks;
    std::size_t pixel_bytes = 0;
    Masks masks{};
};

struct Dds {
    Layout layout;
    int width = 0;
    int height = 0;
    int levels = 1;
    std::size_t data_offset = 0;
};

/// DXGI formats come in runs of typeless, linear and sRGB that share a layout.
struct DxgiRun {
    std::uint32_t first, last;
    Layout layout;
};

constexpr Masks rgba{0xFF, 0xFF00, 0xFF0000, 0xFF000000};
constexpr Masks bgra{0xFF0000, 0xFF00, 0xFF, 0xFF000000};
constexpr Masks bgrx{0xFF0000, 0xFF00, 0xFF, 0};

constexpr auto dxgi_runs = std::to_array<DxgiRun>({
    {23, 24, {{}, 4, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}}},
    {27, 29, {{}, 4, rgba}},
    {48, 49, {{}, 2, {0xFF, 0xFF00, 0, 0}}},
    {56, 56, {{}, 2, {0xFFFF, 0xFFFF, 0xFFFF, 0}}},
    {60, 61, {{}, 1, {0xFF, 0xFF, 0xFF, 0}}},
    {65, 65, {{}, 1, {0, 0, 0, 0xFF}}},
    {70, 72, {Blocks::bc1}},
    {73, 75, {Blocks::bc2}},
    {76, 78, {Blocks::bc3}},
    {79, 80, {Blocks::bc4}},
    {81, 81, {Blocks::bc4_signed}},
    {82, 83, {Blocks::bc5}},
    {84, 84, {Blocks::bc5_signed}},
    {85, 85, {{}, 2, {0xF800, 0x7E0, 0x1F, 0}}},
    {86, 86, {{}, 2, {0x7C00, 0x3E0, 0x1F, 0x8000}}},
    {87, 87, {{}, 4, bgra}},
    {88, 88, {{}, 4, bgrx}},
    {90, 91, {{}, 4, bgra}},
    {92, 93, {{}, 4, bgrx}},
    {97, 99, {Blocks::bc7}},
    {115, 115, {{}, 2, {0xF00, 0xF0, 0xF, 0xF000}}},
});

constexpr auto four_ccs = std::to_array<std::pair<core::Tag, Blocks>>({
    {core::tag("DXT1"), Blocks::bc1},
    {core::tag("DXT2"), Blocks::bc2},
    {core::tag("DXT3"), Blocks::bc2},
    {core::tag("DXT4"), Blocks::bc3},
    {core::tag("DXT5"), Blocks::bc3},
    {core::tag("RXGB"), Blocks::rxgb},
    {core::tag("ATI1"), Blocks::bc4},
    {core::tag("BC4U"), Blocks::bc4},
    {core::tag("BC4S"), Blocks::bc4_signed},
    {core::tag("ATI2"), Blocks::bc5},
    {core::tag("BC5U"), Blocks::bc5},
    {core::tag("BC5S"), Blocks::bc5_signed},
});

Result<Layout> dxgi_layout(const Source& source, std::uint32_t format) {
    for (const DxgiRun& run : dxgi_runs) {
        if (format >= run.first && format <= run.last) {
            return run.layout;
        }
    }
    return source.unsupported(sizeof(StoredHeader),
                              fmt::format("DXGI format {} is not supported", format));
}

/// Writers of grey pictures may count only the first of two bytes, or count as for colour.
std::uint32_t bits_of_grey(const StoredHeader& header, bool with_alpha, std::size_t file_size) {
    const std::size_t stated_bytes =
        std::size_t{header.width} * header.height * header.pixel_bits / 8;
    if (header.pixel_bits > 16 && sizeof(header) + stated_bytes > file_size) {
        return with_alpha ? 16 : 8;
    }
    const bool lacks_byte =
        with_alpha && header.pixel_bits == 8 && header.masks[alpha_channel] == 0xFF00;
    return lacks_byte ? 16 : header.pixel_bits;
}

/// Writers of grey and alpha give masks that lie outside the pixel, or none. Grey then comes first,
/// and alpha has the bits that are left.
Layout masked_layout(const StoredHeader& header, std::size_t file_size) {
    const bool with_alpha = (header.format_flags & (has_alpha | alpha_only)) != 0;
    const bool is_luminance = (header.format_flags & luminance) != 0;
    const std::uint32_t bits =
        is_luminance ? bits_of_grey(header, with_alpha, file_size) : header.pixel_bits;
    Masks masks = header.masks;
    const std::uint32_t whole = UINT32_MAX >> (32 - bits);
    for (std::uint32_t& mask : masks) {
        mask &= whole;
    }
    if (is_luminance && masks[0] == 0) {
        masks[0] = with_alpha ? whole >> bits / 2 : whole;
    }
    const bool is_grey = is_luminance || (masks[1] == 0 && masks[2] == 0);
    if (is_grey) {
        masks[1] = masks[2] = masks[0];
    }
    if (!with_alpha) {
        masks[alpha_channel] = 0;
    } else if (is_grey && masks[alpha_channel] == 0) {
        masks[alpha_channel] = whole & ~masks[0];
    }
    return {{}, bits / 8, masks};
}

Result<Layout> legacy_layout(const Source& source, const StoredHeader& header) {
    if ((header.format_flags & has_four_cc) != 0) {
        for (const auto& [four_cc, blocks] : four_ccs) {
            if (four_cc == header.four_cc) {
                return Layout{blocks};
            }
        }
        return source.unsupported(
            offsetof(StoredHeader, four_cc),
            fmt::format("compression {} is not supported", core::to_string(header.four_cc)));
    }
    if (header.pixel_bits == 0 || header.pixel_bits > 32 || header.pixel_bits % 8 != 0) {
        return source.unsupported(
            offsetof(StoredHeader, pixel_bits),
            fmt::format("pixels of {} bits are not supported", header.pixel_bits));
    }
    const Layout layout = masked_layout(header, source.bytes.size());
    if (layout.masks == Masks{} || (header.format_flags & paletted) != 0) {
        return source.unsupported(offsetof(StoredHeader, masks),
                                  "pixels with a palette, or without masks, are not supported");
    }
    return layout;
}

Result<Dds> read_dds(const Source& source) {
    core::ByteReader reader{source.bytes};
    const auto header = reader.read<StoredHeader>();
    const bool extended =
        (header.format_flags & has_four_cc) != 0 && header.four_cc == core::tag("DX10");
    const auto extension = extended ? reader.read<Dx10Header>() : Dx10Header{};
    if (reader.failed()) {
        return source.damaged(reader.offset(), "the file ends inside the DDS header");
    }
    const auto sides =
        source.check_sides(header.width, header.height, offsetof(StoredHeader, height));
    DIORAMA_TRY(sides);
    const auto layout =
        extended ? dxgi_layout(source, extension.format) : legacy_layout(source, header);
    DIORAMA_TRY(layout);
    const auto width = static_cast<int>(header.width);
    const auto height = static_cast<int>(header.height);
    const auto levels =
        std::clamp<std::uint32_t>(header.levels, 1, full_level_count(width, height));
    return Dds{*layout, width, height, static_cast<int>(levels), reader.offset()};
}

/// Scales the bits under `mask` to a byte, for one channel of every pixel.
void unpack_channel(core::ByteView data, const Layout& layout, std::size_t channel,
                    std::span<std::uint8_t> pixels) {
    const std::uint32_t mask = layout.masks[channel];
    const int shift = std::countr_zero(mask);
    const std::uint64_t largest = mask >> shift;
    for (std::size_t i = channel, at = 0; i < pixels.size(); i += channels) {
        std::uint32_t stored = 0;
        for (std::size_t byte = 0; byte < layout.pixel_bytes; ++byte) {
            stored |= std::uint32_t{data[at++]} << (8 * byte);
        }
        const std::uint64_t value = (stored & mask) >> shift;
        pixels[i] = static_cast<std::uint8_t>(
            largest == 255 ? value : (value * 255 + largest / 2) / largest);
    }
}

Result<Image> decode_masked(const Source& source, const Dds& dds) {
    const auto data = source.pixel_data(dds.data_offset, pixel_count(dds.width, dds.height) *
                                                             dds.layout.pixel_bytes);
    DIORAMA_TRY(data);
    auto image = source.allocate(dds.width, dds.height);
    if (!image) {
        return image;
    }
    make_opaque(*image);
    for (std::size_t channel = 0; channel < channels; ++channel) {
        if (dds.layout.masks[channel] != 0) {
            unpack_channel(*data, dds.layout, channel, image->pixels);
        }
    }
    return image;
}

std::size_t end_of_levels(const Dds& dds) {
    std::size_t end = dds.data_offset;
    for (int level = 0; level < dds.levels && level_matters(dds.width, dds.height, level);
         ++level) {
        const int width = std::max(dds.width >> level, 1);
        const int height = std::max(dds.height >> level, 1);
        end += dds.layout.blocks ? level_bytes(*dds.layout.blocks, width, height)
                                 : pixel_count(width, height) * dds.layout.pixel_bytes;
    }
    return end;
}

int alpha_bits(const Layout& layout) {
    return layout.blocks ? alpha_bits_of(*layout.blocks)
                         : std::popcount(layout.masks[alpha_channel]);
}

} // namespace

Result<Header> read_dds_header(const Source& source) {
    const auto dds = read_dds(source);
    DIORAMA_TRY(dds);
    return Header{.kind = Kind::dds,
                  .format = "dds",
                  .encoding = dds->layout.blocks ? to_string(*dds->layout.blocks) : "raw",
                  .width = dds->width,
                  .height = dds->height,
                  .levels = dds->levels,
                  .alpha_bits = alpha_bits(dds->layout)};
}

Result<Image> decode_dds(const Source& source) {
    const auto dds = read_dds(source);
    DIORAMA_TRY(dds);
    if (end_of_levels(*dds) > source.bytes.size()) {
        source.note_oddity(source.bytes.size(), "it ends before its mipmaps do");
    }
    if (const auto blocks = dds->layout.blocks) {
        return decode_blocks(source, dds->data_offset, *blocks, dds->width, dds->height);
    }
    return decode_masked(source, *dds);
}

} // namespace diorama::image
