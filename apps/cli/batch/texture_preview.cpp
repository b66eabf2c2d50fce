#include "cli/batch/texture_preview.hpp"

#include "core/listing.hpp"

#include <stb_image_resize.h>

#include <algorithm>
#include <cmath>

namespace diorama::batch {
namespace {

constexpr int channels = 4;
constexpr int alpha_channel = 3;

/// A JPEG BLP always has a fourth component. Models use it, but the game shows no icon through it.
bool denies_alpha(const Description& texture) {
    return texture.format == "blp" && std::ranges::any_of(texture.details, [](const auto& detail) {
               const auto* bits = std::get_if<std::int64_t>(&detail.value.data);
               return detail.name == "alpha_bits" && bits != nullptr && *bits == 0;
           });
}

} // namespace

std::string texture_format(const std::string& format) {
    return core::is_among(format, "jpg jpeg webp") ? format : "png";
}

Image texture_preview(Image pixels, const Description& texture, const PictureRequest& size) {
    if (denies_alpha(texture)) {
        for (std::size_t i = alpha_channel; i < pixels.pixels.size(); i += channels) {
            pixels.pixels[i] = 255;
        }
    }
    const double scale = std::min(static_cast<double>(size.width) / pixels.width,
                                  static_cast<double>(size.height) / pixels.height);
    if (scale >= 1) {
        return pixels;
    }
    const auto scaled = [scale](int side) {
        return std::max(static_cast<int>(std::lround(side * scale)), 1);
    };
    Image fitted{scaled(pixels.width), scaled(pixels.height)};
    fitted.pixels.resize(std::size_t{channels} * fitted.width * fitted.height);
    if (stbir_resize_uint8_generic(pixels.pixels.data(), pixels.width, pixels.height, 0,
                                   fitted.pixels.data(), fitted.width, fitted.height, 0, channels,
                                   alpha_channel, 0, STBIR_EDGE_CLAMP, STBIR_FILTER_BOX,
                                   STBIR_COLORSPACE_LINEAR, nullptr) == 0) {
        throw std::bad_alloc{};
    }
    return fitted;
}

} // namespace diorama::batch
