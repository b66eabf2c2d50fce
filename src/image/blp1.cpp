#include "image/blp1.hpp"

#include "core/diagnostics.hpp"
#include "image/formats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include <jpeglib.h>
#include <memory>

namespace diorama::image {
namespace {

struct Header1 {
    core::Tag tag = core::tag("BLP1");
    std::uint32_t content = 0; ///< JPEG; 1 is a palette.
    std::uint32_t alpha_bits = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t picture_type = 5;
    std::uint32_t has_mipmaps = 1;
    std::array<std::uint32_t, 16> offsets{};
    std::array<std::uint32_t, 16> sizes{};
};

constexpr std::uint32_t longest_side = 32'768; ///< Its mipmaps then fill the header's table.
constexpr std::uint32_t classic_side = 512;
constexpr std::uint32_t longest_shared_header = 624;

/// Four components as they are. TurboJPEG's own interface would transform them.
core::Bytes encode_level(Image level, int quality) {
    swap_red_and_blue(level);
    jpeg_error_mgr errors{};
    jpeg_compress_struct jpeg{};
    jpeg.err = jpeg_std_error(&errors);
    // With a sound size, only memory can fail it.
    errors.error_exit = [](j_common_ptr) { throw std::bad_alloc{}; };
    jpeg_create_compress(&jpeg);
    unsigned char* data = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &data, &size);
    jpeg.image_width = level.width;
    jpeg.image_height = level.height;
    jpeg.input_components = channels;
    jpeg.in_color_space = JCS_UNKNOWN;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, quality, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    while (jpeg.next_scanline < jpeg.image_height) {
        JSAMPROW row = &level.pixels[std::size_t{jpeg.next_scanline} * level.width * channels];
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    const std::unique_ptr<unsigned char, void (*)(void*)> owner{data, std::free};
    return {data, data + size};
}

/// Empty when the level is sound.
std::string fault_of_level(core::ByteView bytes, const Header1& header, core::ByteView shared,
                           std::size_t level) {
    const std::size_t width = std::max(header.width >> level, 1U);
    const std::size_t height = std::max(header.height >> level, 1U);
    const std::size_t size = header.sizes[level];
    if (size == 0 || header.offsets[level] + size > bytes.size()) {
        return size == 0 ? "is missing" : "runs past the end of the file";
    }
    if (std::ranges::count(std::span{header.offsets}.first(level), header.offsets[level]) > 0) {
        return "shares its bytes with a larger one";
    }
    if (header.content == 1) {
        const std::size_t needed =
            width * height + (width * height * std::min(header.alpha_bits, 8U) + 7) / 8;
        return size == needed ? "" : fmt::format("has {} bytes, and needs {}", size, needed);
    }
    core::ByteWriter stream;
    stream.write_bytes(shared);
    stream.write_bytes(bytes.subspan(header.offsets[level], size));
    stream.write_bytes(core::as_bytes("\xFF\xD9"));
    const Source source{bytes};
    const Result<Image> image = decode_bgra_jpeg(source, stream.finish(), 0);
    if (!image) {
        return "cannot be decoded";
    }
    // Decoding the file says what is wrong with the top level.
    if (level > 0 && std::ranges::count(source.warnings, damage_code, &Diagnostic::code) > 0) {
        return "is cut off or damaged";
    }
    return pixel_count(image->width, image->height) == width * height
               ? ""
               : fmt::format("is {} x {}, and should be {} x {}", image->width, image->height,
                             width, height);
}

} // namespace

Result<core::Bytes> encode_blp1(const Image& image, std::string_view name, int quality) {
    Header1 header{.alpha_bits = has_uniform_alpha(image, opaque) ? 0U : 8U,
                   .width = static_cast<std::uint32_t>(image.width),
                   .height = static_cast<std::uint32_t>(image.height)};
    if (std::max(header.width, header.height) > longest_side) {
        return core::error("image-encode", {name},
                           fmt::format("a BLP has at most {} pixels a side", longest_side));
    }
    core::ByteWriter out;
    out.write(header);
    // Every stream opens with the same marker, and some readers need a shared header.
    constexpr std::string_view start = "\xFF\xD8";
    out.write(static_cast<std::uint32_t>(start.size()));
    out.write_bytes(core::as_bytes(start));
    std::size_t index = 0;
    for (Image& level : with_mipmaps(image)) {
        const core::Bytes stream = encode_level(std::move(level), quality);
        header.offsets[index] = static_cast<std::uint32_t>(out.size());
        header.sizes[index++] = static_cast<std::uint32_t>(stream.size() - start.size());
        out.write_bytes(std::span{stream}.subspan(start.size()));
    }
    out.patch(0, header);
    return out.finish();
}

std::vector<BlpFault> faults_of_blp1(core::ByteView bytes) {
    std::vector<BlpFault> faults;
    core::ByteReader reader{bytes};
    const auto header = reader.read<Header1>();
    const core::ByteView shared =
        header.content == 1 ? core::ByteView{} : reader.take(reader.read<std::uint32_t>());
    if (header.content > 1 || (header.alpha_bits != 0 && header.alpha_bits != 1 &&
                               header.alpha_bits != 4 && header.alpha_bits != 8)) {
        faults.push_back(
            {"blp-header", fmt::format("its kind of content is {}, with {} bits of alpha",
                                       header.content, header.alpha_bits)});
    }
    if (shared.size() > longest_shared_header) {
        faults.push_back(
            {"blp-header", fmt::format("its shared JPEG header has {} bytes", shared.size())});
    }
    if (std::max(header.width, header.height) > classic_side ||
        !std::has_single_bit(header.width) || !std::has_single_bit(header.height)) {
        faults.push_back({"blp-size", fmt::format("it is {} x {}", header.width, header.height)});
    }
    const std::size_t needed =
        header.has_mipmaps == 0
            ? 1
            : full_level_count(static_cast<int>(header.width), static_cast<int>(header.height));
    for (std::size_t level = 0; level < header.sizes.size(); ++level) {
        const std::string fault = level < needed ? fault_of_level(bytes, header, shared, level)
                                  : header.sizes[level] > 0 ? "is one too many"
                                                            : "";
        if (!fault.empty()) {
            faults.push_back({"blp-mipmaps", fmt::format("level {} {}", level, fault)});
            break;
        }
    }
    return faults;
}

} // namespace diorama::image
