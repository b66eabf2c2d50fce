// Texture files to pixels, and pixels to picture files. Everything here is safe from any thread.
#pragma once

#include "core/bytes.hpp"
#include "diorama/image.hpp"
#include "diorama/limits.hpp"
#include "diorama/result.hpp"

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace diorama::image {

enum class Kind { blp0, blp1, blp2, dds, tga, png, jpeg };

constexpr std::size_t most_blp_levels = 16;

/// The kind of image, by content. TGA has no signature and is known by a plausible header.
std::optional<Kind> sniff(core::ByteView bytes);

struct Header {
    Kind kind = Kind::blp1;
    std::string format;   ///< "blp", "dds", "tga", "png" or "jpeg".
    int version = 0;      ///< From 0 to 2 for BLP; 0 for the formats that have none.
    std::string encoding; ///< Such as "jpeg", "palette", "raw", "rle" or "bc1".
    int width = 0;
    int height = 0;
    int levels = 1;     ///< Mipmap levels in the file, the top one included.
    int alpha_bits = 0; ///< As the file states it, even when that is not a valid depth.
};

/// What the file says about itself. `name` is for errors.
Result<Header> read_header(core::ByteView bytes, std::string_view name);

struct DecodeOptions {
    std::size_t max_pixels = Limits{}.image_pixels;
    /// Obeys a JPEG BLP that says it has no alpha. Models use the fourth component regardless.
    bool icon = false;
    /// Takes what is wrong with a picture that can be decoded even so. Without it, a picture with a
    /// damaged part is refused, so that no caller uses one unawares.
    std::vector<Diagnostic>* warnings = nullptr;
    /// Reads the file in which a BLP0 keeps a level. Without it, a BLP0 is refused.
    std::function<Result<core::Bytes>(std::size_t level)> side_file;
};

/// The top level. Pixels are allocated only when the file is long enough to describe them.
Result<Image> decode(core::ByteView bytes, std::string_view name,
                     const DecodeOptions& options = {});

/// Every level down to 1 x 1. Those that a BLP stores are used where they are sound, as the games
/// do; any other is made from the one before it.
Result<std::vector<Image>> decode_levels(core::ByteView bytes, std::string_view name,
                                         const DecodeOptions& options = {});

/// `top`, then each level box filtered from the one before, down to 1 x 1 in OpenGL's sizes.
std::vector<Image> with_mipmaps(Image top);

/// 8-bit RGB when every pixel is opaque, otherwise RGBA. Tuned for speed over size.
core::Bytes encode_png(const Image& image);

/// Quality 92, with transparency flattened over black.
Result<core::Bytes> encode_jpeg(const Image& image);

} // namespace diorama::image
