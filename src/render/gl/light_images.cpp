#include "render/gl/light_images.hpp"

#include "render/gl/opengl.hpp"
#include "render/gl/shaders.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::render {
namespace {

constexpr int side = light_image_size;

/// From the least mipmap that is large enough, and blended between its texels.
std::vector<std::uint8_t> resized(const Texture& texture) {
    std::vector<std::uint8_t> pixels(std::size_t{4} * side * side);
    if (texture.levels.empty()) {
        return pixels;
    }
    const Image* image = texture.levels.data();
    while (image != &texture.levels.back() && std::max(image[1].width, image[1].height) >= side) {
        ++image;
    }
    const auto place = [](std::size_t i, int size) {
        const float at =
            std::clamp((static_cast<float>(i) + 0.5F) * static_cast<float>(size) / side - 0.5F,
                       0.0F, static_cast<float>(size - 1));
        return std::tuple{static_cast<int>(at), static_cast<int>(std::ceil(at)),
                          at - std::floor(at)};
    };
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        const auto [left, right, across] = place(i / 4 % side, image->width);
        const auto [top, bottom, down] = place(i / 4 / side, image->height);
        const auto at = [&](int x, int y) -> float {
            return image->pixels[4 * (static_cast<std::size_t>(y) * image->width + x) + i % 4];
        };
        pixels[i] = static_cast<std::uint8_t>(
            std::lround(std::lerp(std::lerp(at(left, top), at(right, top), across),
                                  std::lerp(at(left, bottom), at(right, bottom), across), down)));
    }
    return pixels;
}

} // namespace

LightImages::LightImages() : tiles_(std::size_t{light_images_across} * light_images_across) {
    begin_view();
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side * light_images_across, side * light_images_across,
                 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

void LightImages::begin_view() {
    glActiveTexture(GL_TEXTURE0 + light_images_unit);
    glBindSampler(light_images_unit, 0);
    glBindTexture(GL_TEXTURE_2D, texture_.id());
    for (Tile& tile : tiles_) {
        tile.is_taken = false;
    }
}

std::size_t LightImages::tile_of(const Texture& image) {
    const auto tile = std::ranges::min_element(tiles_, {}, [&](const Tile& one) {
        return std::tuple{one.image.lock().get() != &image, one.is_taken, !one.image.expired()};
    });
    const auto number = static_cast<int>(tile - tiles_.begin());
    if (!tile->is_taken && tile->image.lock().get() != &image) {
        tile->image = image.weak_from_this();
        glActiveTexture(GL_TEXTURE0 + light_images_unit);
        glTexSubImage2D(GL_TEXTURE_2D, 0, number % light_images_across * side,
                        number / light_images_across * side, side, side, GL_RGBA, GL_UNSIGNED_BYTE,
                        resized(image).data());
    }
    tile->is_taken = true;
    return static_cast<std::size_t>(number);
}

} // namespace diorama::render
