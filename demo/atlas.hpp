// Painting a texture cell by cell.
#pragma once

#include "frame/textures.hpp"

namespace diorama::demo {

/// The painter gets a place from -1 to 1 across and down a cell, and the cell's number.
inline Image paint_atlas(int size, int cells_across, glm::vec4 (*painter)(glm::vec2, int)) {
    return frame::paint(size, size, [=](glm::vec2 at) {
        const glm::vec2 place = (at + 1.0F) / 2.0F * static_cast<float>(cells_across);
        const glm::ivec2 cell{place};
        return painter(glm::fract(place) * 2.0F - 1.0F, cell.y * cells_across + cell.x);
    });
}

} // namespace diorama::demo
