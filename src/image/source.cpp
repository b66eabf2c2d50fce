#include "image/source.hpp"

#include "core/diagnostics.hpp"
#include "core/limits.hpp"
#include "core/sizes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

namespace diorama::image {

Diagnostic Source::damaged(std::optional<std::uint64_t> offset, std::string message) const {
    return core::error("image-damaged", {name, offset}, std::move(message));
}

void Source::note_damage(std::optional<std::uint64_t> offset, std::string_view cause) const {
    warnings.push_back(
        core::warning(std::string{damage_code}, {name, offset},
                      fmt::format("a part of the picture is lost or wrong ({})", cause),
                      "export it again, or take it from a sound copy"));
}

void Source::note_oddity(std::optional<std::uint64_t> offset, std::string_view cause) const {
    warnings.push_back(
        core::warning("image-odd", {name, offset},
                      fmt::format("the picture is whole, but its file is not sound ({})", cause)));
}

Diagnostic Source::unsupported(std::uint64_t offset, std::string message) const {
    return core::error("image-unsupported", {name, offset}, std::move(message),
                       "save it as PNG, or as DDS with BC1 to BC5 or BC7");
}

Result<> Source::check_sides(std::uint32_t width, std::uint32_t height,
                             std::uint64_t offset) const {
    constexpr std::uint32_t longest_side = 1U << 20;
    if (width == 0 || height == 0 || width > longest_side || height > longest_side) {
        return damaged(offset, fmt::format("an image cannot be {} x {} pixels", width, height));
    }
    return {};
}

Result<core::ByteView> Source::pixel_data(std::size_t offset, std::size_t size) const {
    if (offset > bytes.size() || size > bytes.size() - offset) {
        return damaged(offset, fmt::format("the pixels need {} bytes, but the file ends at {}",
                                           size, bytes.size()));
    }
    return bytes.subspan(offset, size);
}

Result<Image> Source::allocate(int width, int height) const {
    // Past this check, no count of the image's bytes or bits has wrapped around, even in 32 bits.
    const std::size_t most = std::min(options.max_pixels, SIZE_MAX / 32);
    const std::size_t count = core::size_product(width, height);
    if (count > most) {
        return core::over_limit(name, {.image_pixels = most}, &Limits::image_pixels, count);
    }
    return Image{width, height, core::Bytes(count * channels)};
}

std::size_t pixel_count(int width, int height) {
    return static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
}

bool level_matters(int width, int height, int level) {
    return std::max(width, height) >> level > 4;
}

int full_level_count(int width, int height) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(width, height))));
}

void swap_red_and_blue(Image& image) {
    const std::span<std::uint8_t> pixels = image.pixels;
    for (std::size_t i = 0; i < pixels.size(); i += channels) {
        std::swap(pixels[i], pixels[i + 2]);
    }
}

void make_opaque(Image& image) {
    const std::span<std::uint8_t> pixels = image.pixels;
    for (std::size_t i = alpha_channel; i < pixels.size(); i += channels) {
        pixels[i] = opaque;
    }
}

bool has_uniform_alpha(const Image& image, std::uint8_t alpha) {
    // Without a branch for each pixel, in runs that the compiler can turn into vector code.
    constexpr std::size_t run = 64;
    const std::size_t whole = image.pixels.size() / run * run;
    std::array<std::uint8_t, run> differing{};
    for (std::size_t start = 0; start < whole; start += run) {
        for (std::size_t i = 0; i < run; ++i) {
            differing[i] |= image.pixels[start + i] ^ alpha;
        }
    }
    for (std::size_t i = alpha_channel; i < run; i += channels) {
        if (differing[i] != 0 ||
            (whole + i < image.pixels.size() && image.pixels[whole + i] != alpha)) {
            return false;
        }
    }
    return true;
}

} // namespace diorama::image
