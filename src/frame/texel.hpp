// Reading a texture without a renderer.
#pragma once

#include "core/math.hpp"
#include "diorama/material.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::frame {

/// The nearest texel as it is stored, from 0 to 1, at a mipmap level or else at the last one. White
/// for no texture.
inline glm::vec4 texel_at(const Sampler& sampler, glm::vec2 uv, std::size_t level = 0) {
    if (sampler.texture == nullptr) {
        return glm::vec4{1};
    }
    const auto index = [](float coordinate, int size, bool repeat, bool mirror) {
        const float within = !repeat  ? coordinate
                             : mirror ? std::abs(coordinate - 2 * std::round(coordinate / 2))
                                      : coordinate - std::floor(coordinate);
        const auto side = static_cast<float>(size);
        return static_cast<std::size_t>(core::clamp_finite(within * side, 0.0F, side - 1));
    };
    const std::vector<Image>& levels = sampler.texture->levels;
    const Image& image = levels[std::min(level, levels.size() - 1)];
    const std::size_t x = index(uv.x, image.width, sampler.repeat_u, sampler.mirror_u);
    const std::size_t y = index(uv.y, image.height, sampler.repeat_v, sampler.mirror_v);
    const std::uint8_t* pixel = &image.pixels[4 * (y * image.width + x)];
    return glm::vec4{pixel[0], pixel[1], pixel[2], pixel[3]} * (1.0F / 255);
}

} // namespace diorama::frame
