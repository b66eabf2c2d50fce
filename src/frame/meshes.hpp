// Small helpers for building meshes and measuring what is drawn.
#pragma once

#include "core/math.hpp"
#include "diorama/frame.hpp"

namespace diorama::frame {

/// Sets a finished mesh's bounds.
void measure(Mesh& mesh);

/// Adds the two upward triangles of the grid cell whose lowest vertex is `corner`.
void join_cell(Mesh& mesh, std::uint32_t corner, std::uint32_t columns);

inline MeshPart whole(const Mesh& mesh) {
    return {&mesh, 0, static_cast<std::uint32_t>(mesh.indices.size())};
}

/// A box in the world that is sure to hold the item as it is posed.
core::Bounds bounds_of(const View& view, const Item& item);
/// The same for a share of a view, whose bones and sprites are in `whole`.
core::Bounds bounds_of(const View& view, const View& whole, const Item& item);

/// Moves, then scales and turns about the middle of the texture.
UvTransform uv_transform(glm::vec2 shift, glm::vec4 rotation, glm::vec2 scale);

/// Of a box or a pyramid.
core::Bounds bounds_of(const LightVolume& volume);
/// False when a box is surely beyond one of the four sides of a frustum.
bool may_show(const core::Bounds& box, const glm::mat4& to_clip);

} // namespace diorama::frame
