// Between a view's triangles and the pointer; and leaving some of those triangles out.
#pragma once

#include "collision/geometry.hpp"
#include "diorama/frame.hpp"

#include <functional>

namespace diorama::viewer {

/// A pixel is counted from the top left of the frame.
collision::Ray ray_through(const View& view, glm::vec2 pixel);
/// None behind the eye.
std::optional<glm::vec2> pixel_of(const View& view, glm::vec3 point);

/// Whether a point shows near enough to a pixel to be taken by a click there.
bool is_near(const View& view, glm::vec3 point, glm::vec2 pixel);

collision::Triangle corners_of(const View& view, const Item& item, std::size_t index);

struct Pick {
    Source source;
    collision::Triangle triangle;
    glm::vec3 position{0};
    glm::vec3 normal{0}; ///< Of unit length, towards the eye.
};

/// The nearest triangle that shows there: not a culled back, nor a clear part of a texture.
std::optional<Pick> pick(const View& view, glm::vec2 pixel);

using Corners = std::array<const Vertex*, 3>;
/// Narrows a mesh item to the triangles that are wanted, and answers whether any is left. Other
/// items, and those that are drawn for several copies, stay whole.
bool keep_triangles(View& view, Item& item, const std::function<bool(const Corners&)>& wanted);

} // namespace diorama::viewer
