// JPEG files and the JPEG streams inside BLPs.
#include "core/diagnostics.hpp"
#include "core/try.hpp"
#include "image/formats.hpp"
#include "image/jpeg_reader.hpp"

#include <fmt/core.h>
#include <turbojpeg.h>

#include <algorithm>
#include <memory>

namespace diorama::image {
namespace {

using namespace std::string_view_literals;
using Codec = std::unique_ptr<void, int (*)(tjhandle)>;

enum Marker : std::uint8_t {
    first_frame = 0xC0,
    huffman_table = 0xC4,
    arithmetic_table = 0xCC,
    last_frame = 0xCF,
    image_start = 0xD8,
    image_end = 0xD9,
    scan_start = 0xDA,
    first_application = 0xE0,
    last_application = 0xEF,
    prefix = 0xFF,
};

/// A stream, cut up at its markers as far as the first scan.
struct Outline {
    int width = 0;
    int height = 0;
    int components = 0;
    std::vector<core::ByteView> tables; ///< Every segment but the applications' own.
    core::ByteView scans;
};

int read_big_endian(core::ByteReader& reader) {
    const auto [high, low] = reader.read<std::array<std::uint8_t, 2>>();
    return high << 8 | low;
}

bool is_frame(std::uint8_t marker) {
    return marker >= first_frame && marker <= last_frame && marker != huffman_table &&
           marker != arithmetic_table;
}

/// Start and end markers are passed over: Intel's encoder puts the tables in an image of their own.
Result<Outline> outline_of(const Source& source, core::ByteView stream, std::size_t offset) {
    Outline outline;
    core::ByteReader reader{stream};
    while (reader.remaining() > 0 && outline.scans.empty()) {
        const std::size_t start = reader.offset();
        if (reader.read<std::uint8_t>() != prefix || reader.peek<std::uint8_t>() == prefix) {
            continue;
        }
        const auto marker = reader.read<std::uint8_t>();
        if (marker == scan_start) {
            outline.scans = stream.subspan(start);
        } else if (marker != image_start && marker != image_end && marker != 0) {
            core::ByteReader segment = reader.section(read_big_endian(reader) - 2);
            if (is_frame(marker)) {
                segment.take(1); // The precision.
                outline.height = read_big_endian(segment);
                outline.width = read_big_endian(segment);
                outline.components = segment.read<std::uint8_t>();
            }
            if (marker < first_application || marker > last_application) {
                outline.tables.push_back(stream.subspan(start, reader.offset() - start));
            }
        }
    }
    if (outline.scans.empty() || outline.width == 0 || outline.height == 0) {
        return source.damaged(offset, "the JPEG data holds no image");
    }
    return outline;
}

Result<Image> allocate_for(const Source& source, const Outline& outline, std::size_t offset) {
    constexpr std::size_t most_pixels_per_byte = 8 * 64; // A bit for each block of 8 x 8.
    if (core::as_text(outline.scans).rfind("\xFF\xD9") == std::string_view::npos ||
        pixel_count(outline.width, outline.height) / most_pixels_per_byte > outline.scans.size()) {
        return source.damaged(offset, fmt::format("the JPEG data ends before its {} x {} pixels do",
                                                  outline.width, outline.height));
    }
    return source.allocate(outline.width, outline.height);
}

Result<Image> decompress(const Source& source, core::ByteView stream, const Outline& outline,
                         JpegComponents components, std::size_t offset) {
    auto image = allocate_for(source, outline, offset);
    if (!image) {
        return image;
    }
    const JpegReport report = read_jpeg(stream, components, *image);
    if (!report.failure.empty()) {
        return source.damaged(offset, "the JPEG data cannot be decoded: " + report.failure);
    }
    if (!report.damage.empty()) {
        source.note_damage(offset, report.damage);
    } else if (!report.oddity.empty()) {
        source.note_oddity(offset, report.oddity);
    }
    return image;
}

/// Multiplies the colour by the fourth channel and leaves the image opaque. That flattens alpha
/// over black, and also turns the inverted CMYK of JPEG files into RGB.
void multiply_by_fourth(Image& image) {
    const std::span<std::uint8_t> pixels = image.pixels;
    for (std::size_t i = 0; i < pixels.size(); i += channels) {
        const unsigned factor = std::exchange(pixels[i + alpha_channel], opaque);
        for (std::uint8_t& value : pixels.subspan(i, 3)) {
            value = static_cast<std::uint8_t>((value * factor + 127) / 255);
        }
    }
}

} // namespace

Result<Header> read_jpeg_header(const Source& source) {
    const auto outline = outline_of(source, source.bytes, 0);
    DIORAMA_TRY(outline);
    return Header{.kind = Kind::jpeg,
                  .format = "jpeg",
                  .encoding = "jpeg",
                  .width = outline->width,
                  .height = outline->height};
}

Result<Image> decode_jpeg(const Source& source) {
    const auto outline = outline_of(source, source.bytes, 0);
    DIORAMA_TRY(outline);
    const bool cmyk = outline->components == 4;
    auto image = decompress(source, source.bytes, *outline, JpegComponents::colour, 0);
    if (image && cmyk) {
        multiply_by_fourth(*image);
    }
    return image;
}

Result<Image> decode_bgra_jpeg(const Source& source, core::ByteView stream, std::size_t offset) {
    // The start marker, and an Adobe segment that says "no colour transform".
    constexpr auto untransformed = "\xFF\xD8\xFF\xEE\0\x0E"
                                   "Adobe\0\x64\0\0\0\0\0"sv;
    const auto outline = outline_of(source, stream, offset);
    DIORAMA_TRY(outline);
    core::ByteWriter plain;
    plain.write_bytes(core::as_bytes(untransformed));
    for (const core::ByteView table : outline->tables) {
        plain.write_bytes(table);
    }
    plain.write_bytes(outline->scans);
    return decompress(source, plain.finish(), *outline, JpegComponents::bgra, offset);
}

Result<core::Bytes> encode_jpeg(const Image& image) {
    constexpr int quality = 92;
    Image flat = image;
    multiply_by_fourth(flat);
    const Codec codec{tjInitCompress(), tjDestroy};
    unsigned char* data = nullptr;
    unsigned long size = 0;
    const int status =
        tjCompress2(codec.get(), flat.pixels.data(), flat.width, 0, flat.height, TJPF_RGBX, &data,
                    &size, TJSAMP_444, quality, TJFLAG_ACCURATEDCT);
    const std::unique_ptr<unsigned char, void (*)(unsigned char*)> owner{data, tjFree};
    if (status != 0) {
        return core::caller_error("image-encode", {},
                                  fmt::format("{} x {} pixels cannot be written as JPEG: {}",
                                              image.width, image.height,
                                              tjGetErrorStr2(codec.get())));
    }
    return core::Bytes(data, data + size);
}

} // namespace diorama::image
