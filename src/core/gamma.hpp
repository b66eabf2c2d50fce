// Between linear light and colours as they are displayed.
#pragma once

#include "core/math.hpp"

namespace diorama::core {

/// A pure power and not the sRGB curve, so that a texture times displayed light equals the display
/// of their linear product.
constexpr float gamma = 2.2F;

/// Each part to a power. A part that is negative or NaN gives zero.
inline glm::vec3 raised(glm::vec3 color, float power) {
    const auto one = [power](float part) { return part > 0 ? std::pow(part, power) : 0; };
    return {one(color.r), one(color.g), one(color.b)};
}

inline glm::vec3 to_linear(glm::vec3 shown) {
    return raised(shown, gamma);
}

inline glm::vec3 to_display(glm::vec3 light) {
    return raised(light, 1 / gamma);
}

} // namespace diorama::core
