// Making textures: from pixels, from a formula, and in place of a missing file.
#pragma once

#include "core/math.hpp"
#include "diorama/material.hpp"

#include <functional>

namespace diorama::frame {

std::shared_ptr<Texture> make_texture(std::string name, Image image);
/// With all its mipmaps given.
std::shared_ptr<Texture> make_texture(std::string name, std::vector<Image> levels);

/// Gives a colour from 0 to 1 for a place that runs from -1 to 1 across and down the image.
using Painter = std::function<glm::vec4(glm::vec2)>;

Image paint(int width, int height, const Painter& painter);

/// One at the middle, falling smoothly to zero at distance one.
float soft_spot(glm::vec2 place);

enum class StandIn {
    matte,   ///< Opaque grey.
    veil,    ///< Grey that lets what is behind show.
    spot,    ///< A soft, pale spot.
    white,   ///< No effect when it modulates.
    neutral, ///< No effect when it modulates twice.
    clear,   ///< No effect when it is added.
};

/// Made on first use, and never freed.
const Texture* stand_in(StandIn kind);

/// The stand-in that disturbs a blend least; a particle's is a spot where a mesh's is a veil.
const Texture* stand_in(Blend blend, bool particle);

} // namespace diorama::frame
