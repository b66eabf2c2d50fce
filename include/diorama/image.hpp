// Pixels in memory.
#pragma once

#include <cstdint>
#include <vector>

namespace diorama {

/// 8-bit R, G, B, A in display space, not premultiplied. Rows run top to bottom, with no padding.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels;

    bool operator==(const Image&) const = default;
};

} // namespace diorama
