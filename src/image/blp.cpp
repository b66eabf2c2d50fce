// BLP0 (Warcraft III's beta), BLP1 (Warcraft III) and BLP2 (World of Warcraft).
#include "core/extensions.hpp"
#include "core/try.hpp"
#include "image/blocks.hpp"
#include "image/formats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace diorama::image {
namespace {

enum class Encoding { jpeg, palette, blocks, raw };

constexpr std::size_t size_offset = 12;
constexpr std::size_t palette_entries = 256;

struct Blp {
    int version = 1;
    Encoding encoding = Encoding::jpeg;
    Blocks blocks = Blocks::bc1;
    std::uint32_t alpha_bits = 0;
    int width = 0;
    int height = 0;
    bool has_mipmaps = false;
    std::array<std::uint32_t, most_blp_levels> offsets{};
    std::array<std::uint32_t, most_blp_levels> sizes{};
    std::size_t table_offset = 0; ///< Of the palette, or of the JPEG header that levels share.
};

/// One level, and where its bytes are: in the BLP, or in a side file.
struct Level {
    const Source& source;
    std::size_t offset = 0;
    std::size_t size = 0; ///< As it is stated.
    int width = 0;
    int height = 0;
};

Result<> read_blp2_encoding(const Source& source, core::ByteReader& reader, Blp& blp) {
    enum : std::uint8_t { bc1_type = 0, bc2_type = 1, bc3_type = 7, bc5_type = 11 };
    constexpr std::array encodings{Encoding::jpeg, Encoding::palette, Encoding::blocks,
                                   Encoding::raw, Encoding::raw};
    const bool is_jpeg = reader.read<std::uint32_t>() == 0;
    const std::size_t offset = reader.offset();
    const auto [encoding, alpha_bits, alpha_type, mip_flags] =
        reader.read<std::array<std::uint8_t, 4>>();
    if (encoding >= encodings.size()) {
        return source.unsupported(offset, fmt::format("BLP2 encoding {} is unknown", encoding));
    }
    blp.encoding = is_jpeg ? Encoding::jpeg : encodings[encoding];
    blp.alpha_bits = alpha_bits;
    blp.has_mipmaps = mip_flags != 0;
    if (blp.encoding != Encoding::blocks) {
        return {};
    }
    switch (alpha_type) {
    case bc1_type:
        blp.blocks = Blocks::bc1;
        return {};
    case bc2_type:
        blp.blocks = Blocks::bc2;
        return {};
    case bc3_type:
        blp.blocks = Blocks::bc3;
        return {};
    case bc5_type:
        blp.blocks = Blocks::bc5;
        return {};
    default:
        return source.unsupported(offset + 2,
                                  fmt::format("BLP2 block type {} is unknown", alpha_type));
    }
}

Result<Blp> read_blp(const Source& source) {
    core::ByteReader reader{source.bytes};
    Blp blp{.version = reader.take(sizeof(core::Tag)).back() - '0'};
    if (blp.version < 2) {
        // The game takes every unknown kind of content for JPEG.
        blp.encoding = reader.read<std::uint32_t>() == 1 ? Encoding::palette : Encoding::jpeg;
        blp.alpha_bits = reader.read<std::uint32_t>();
    } else if (const auto read = read_blp2_encoding(source, reader, blp); !read) {
        return read.error();
    }
    const auto [width, height] = reader.read<std::array<std::uint32_t, 2>>();
    if (blp.version < 2) {
        reader.take(sizeof(std::uint32_t)); // The picture type, which nothing uses.
        blp.has_mipmaps = reader.read<std::uint32_t>() != 0;
    }
    if (blp.version > 0) {
        blp.offsets = reader.read<decltype(blp.offsets)>();
        blp.sizes = reader.read<decltype(blp.sizes)>();
    }
    if (reader.failed()) {
        return source.damaged(reader.offset(), "the file ends inside the BLP header");
    }
    DIORAMA_TRY(source.check_sides(width, height, size_offset));
    blp.width = static_cast<int>(width);
    blp.height = static_cast<int>(height);
    blp.table_offset = reader.offset();
    return blp;
}

/// The game takes an invalid depth for 0.
unsigned alpha_depth(const Blp& blp) {
    return blp.alpha_bits == 1 || blp.alpha_bits == 4 || blp.alpha_bits == 8 ? blp.alpha_bits : 0;
}

/// Alpha values are packed lowest bits first, and run on across rows.
void unpack_alpha(core::ByteView packed, unsigned depth, std::span<std::uint8_t> pixels) {
    const unsigned mask = (1U << depth) - 1;
    const unsigned scale = opaque / mask;
    for (std::size_t i = alpha_channel, bit = 0; i < pixels.size(); i += channels, bit += depth) {
        pixels[i] = static_cast<std::uint8_t>(((packed[bit / 8] >> (bit % 8)) & mask) * scale);
    }
}

/// What a level takes, whatever size the header states. Zero for JPEG, where that is not known.
std::size_t bytes_needed(const Blp& blp, int width, int height) {
    const std::size_t count = pixel_count(width, height);
    switch (blp.encoding) {
    case Encoding::jpeg:
        return 0;
    case Encoding::palette:
        return count + (count * alpha_depth(blp) + 7) / 8;
    case Encoding::blocks:
        return level_bytes(blp.blocks, width, height);
    case Encoding::raw:
        break;
    }
    return count * channels;
}

Result<Image> decode_palette(const Source& source, const Blp& blp, const Level& level) {
    core::ByteReader reader{source.bytes.subspan(blp.table_offset), blp.table_offset};
    auto palette = reader.read<std::array<Pixel, palette_entries>>();
    if (reader.failed()) {
        return source.damaged(reader.offset(), "the file ends inside the palette");
    }
    for (Pixel& entry : palette) {
        entry = {entry[2], entry[1], entry[0], opaque};
    }
    const auto data =
        level.source.pixel_data(level.offset, bytes_needed(blp, level.width, level.height));
    DIORAMA_TRY(data);
    auto image = source.allocate(level.width, level.height);
    if (!image) {
        return image;
    }
    const std::size_t count = pixel_count(level.width, level.height);
    std::uint8_t* to = image->pixels.data();
    for (const std::uint8_t index : data->first(count)) {
        std::memcpy(to, &palette[index], channels);
        to += channels;
    }
    if (const unsigned depth = alpha_depth(blp); depth != 0) {
        unpack_alpha(data->subspan(count), depth, image->pixels);
    }
    return image;
}

Result<Image> decode_jpeg_level(const Source& source, const Blp& blp, const Level& level) {
    core::ByteReader reader{source.bytes.subspan(blp.table_offset), blp.table_offset};
    const core::ByteView shared_header = reader.take(reader.read<std::uint32_t>());
    if (reader.failed()) {
        return source.damaged(blp.table_offset, "the file ends inside the shared JPEG header");
    }
    // An overstated size is harmless as long as the stream itself is whole.
    const core::ByteView bytes = level.source.bytes;
    const std::size_t start = std::min(level.offset, bytes.size());
    const std::size_t size = std::min(level.size, bytes.size() - start);
    core::ByteWriter stream;
    stream.write_bytes(shared_header);
    stream.write_bytes(bytes.subspan(start, size));
    if (size == level.size) {
        stream.write_bytes(core::as_bytes("\xFF\xD9")); // The end marker, which may be left out.
    }
    auto image = decode_bgra_jpeg(source, stream.finish(), level.offset);
    if (image && source.options.icon && alpha_depth(blp) == 0) {
        make_opaque(*image);
    }
    return image;
}

Result<Image> decode_block_level(const Blp& blp, const Level& level) {
    auto image = decode_blocks(level.source, level.offset, blp.blocks, level.width, level.height);
    if (image && blp.blocks == Blocks::bc1 && blp.alpha_bits == 0) {
        make_opaque(*image);
    }
    return image;
}

Result<Image> decode_raw(const Blp& blp, const Level& level) {
    const auto data =
        level.source.pixel_data(level.offset, bytes_needed(blp, level.width, level.height));
    DIORAMA_TRY(data);
    auto image = level.source.allocate(level.width, level.height);
    if (!image) {
        return image;
    }
    std::ranges::copy(*data, image->pixels.begin());
    swap_red_and_blue(*image);
    if (blp.alpha_bits == 0 && has_uniform_alpha(*image, 0)) {
        make_opaque(*image);
    }
    return image;
}

Result<Image> decode_level(const Source& source, const Blp& blp, const Level& level) {
    switch (blp.encoding) {
    case Encoding::jpeg:
        return decode_jpeg_level(source, blp, level);
    case Encoding::palette:
        return decode_palette(source, blp, level);
    case Encoding::blocks:
        return decode_block_level(blp, level);
    case Encoding::raw:
        break;
    }
    return decode_raw(blp, level);
}

/// Finds the bytes of a level and decodes them. Only the top level is worth reading with a size
/// that does not fit its pixels.
Result<Image> decode_level(const Source& source, const Blp& blp, std::size_t index, int width,
                           int height) {
    constexpr std::size_t most_padding = 16;
    const auto decode_from = [&](const Source& home, std::size_t offset,
                                 std::size_t size) -> Result<Image> {
        const std::size_t needed = bytes_needed(blp, width, height);
        if (index > 0 && needed > 0 && (size < needed || size > needed + most_padding)) {
            return home.damaged(offset, "a mipmap has the wrong size");
        }
        return decode_level(source, blp, {home, offset, size, width, height});
    };
    if (blp.version > 0) {
        return decode_from(source, blp.offsets[index], blp.sizes[index]);
    }
    if (!source.options.side_file) {
        return source.unsupported(0, "a BLP0 keeps its pixels in side files");
    }
    const Result<core::Bytes> side = source.options.side_file(index);
    DIORAMA_TRY(side);
    const std::string name = fmt::format("{}.b{:02}", core::without_extension(source.name), index);
    return decode_from({*side, name, source.options}, 0, side->size());
}

int level_count(const Blp& blp) {
    const int most = blp.has_mipmaps ? full_level_count(blp.width, blp.height) : 1;
    const auto stored = blp.version == 0 ? std::ssize(blp.sizes)
                                         : std::ranges::find(blp.sizes, 0U) - blp.sizes.begin();
    return std::clamp(static_cast<int>(stored), 1, most);
}

/// Tools that save space point a level at the bytes of a larger one.
bool has_own_bytes(const Blp& blp, std::size_t level) {
    const std::size_t start = blp.offsets[level];
    for (std::size_t larger = 0; larger < level; ++larger) {
        if (start >= blp.offsets[larger] && start - blp.offsets[larger] < blp.sizes[larger]) {
            return false;
        }
    }
    return start >= blp.table_offset;
}

void check_levels(const Source& source, const Blp& blp) {
    const std::size_t end_of_top = blp.offsets[0] + bytes_needed(blp, blp.width, blp.height);
    for (int level = 1; level < level_count(blp); ++level) {
        const std::size_t start = blp.offsets[level];
        if (start > blp.offsets[0] && start < end_of_top) {
            source.note_damage(start, "a mipmap begins before the top level ends");
            return;
        }
        // For BLP1, `faults_of_blp1` knows what the game makes of it.
        if (blp.version == 2 && level_matters(blp.width, blp.height, level) &&
            start + blp.sizes[level] > source.bytes.size()) {
            source.note_oddity(source.bytes.size(), "it ends before its mipmaps do");
            return;
        }
    }
}

} // namespace

Result<Header> read_blp_header(const Source& source) {
    const auto blp = read_blp(source);
    DIORAMA_TRY(blp);
    const std::array names{"jpeg", "palette", to_string(blp->blocks), "raw"};
    constexpr std::array kinds{Kind::blp0, Kind::blp1, Kind::blp2};
    return Header{.kind = kinds[blp->version],
                  .format = "blp",
                  .version = blp->version,
                  .encoding = names[static_cast<std::size_t>(blp->encoding)],
                  .width = blp->width,
                  .height = blp->height,
                  .levels = level_count(*blp),
                  .alpha_bits = static_cast<int>(blp->alpha_bits)};
}

Result<Image> decode_blp(const Source& source) {
    const auto blp = read_blp(source);
    DIORAMA_TRY(blp);
    check_levels(source, *blp);
    return decode_level(source, *blp, 0, blp->width, blp->height);
}

std::optional<Image> decode_blp_mipmap(const Source& source, const Image& larger,
                                       std::size_t level) {
    const auto blp = read_blp(source);
    if (!blp || std::cmp_greater_equal(level, level_count(*blp)) ||
        (blp->version > 0 && !has_own_bytes(*blp, level))) {
        return std::nullopt;
    }
    const int width = std::max(larger.width / 2, 1);
    const int height = std::max(larger.height / 2, 1);
    Source trial{source.bytes, source.name, source.options};
    trial.options.max_pixels = pixel_count(width, height);
    Result<Image> image = decode_level(trial, *blp, level, width, height);
    if (!image || image->width != width || image->height != height ||
        std::ranges::count(trial.warnings, damage_code, &Diagnostic::code) > 0) {
        return std::nullopt;
    }
    return *std::move(image);
}

} // namespace diorama::image
