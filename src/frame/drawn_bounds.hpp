// The exact box around what a view draws.
#pragma once

#include "core/math.hpp"
#include "diorama/frame.hpp"

namespace diorama::frame {

/// Adds each corner of each triangle, as it is posed.
inline void add_drawn(const View& view, core::Bounds& bounds) {
    for (const std::vector<Item>& items : view.passes) {
        for (const Item& item : items) {
            for (std::size_t i = 0, count = triangle_count(view, item); i < count; ++i) {
                for (const LooseVertex& corner : triangle(view, item, i)) {
                    bounds.add(core::to_glm(corner.position));
                }
            }
        }
    }
}

} // namespace diorama::frame
