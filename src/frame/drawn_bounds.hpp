// The exact box around what a view draws.
#pragma once

#include "core/math.hpp"
#include "diorama/frame.hpp"

namespace diorama::frame {

/// Adds each corner of each triangle, as it is posed.
void add_drawn(const View& view, core::Bounds& bounds);

/// A part of its viewport outside which it draws nothing but its background.
Viewport drawn_area(const View& view);

} // namespace diorama::frame
