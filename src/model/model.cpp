#include "model/model.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <array>

namespace diorama::model {

void transform(Surface& surface, const glm::mat4& matrix) {
    const glm::mat3 axes{matrix};
    const bool mirrored = glm::determinant(axes) < 0;
    // Cofactors turn normals as the inverse does, and exist for a flattened object too.
    const glm::mat3 for_normals =
        glm::mat3{glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                  glm::cross(axes[0], axes[1])} *
        (mirrored ? -1.0F : 1.0F);
    std::vector<Vertex>& vertices = surface.vertices;
    for (Vertex& vertex : vertices) {
        vertex.position = core::transform_point(matrix, vertex.position);
        vertex.normal = core::unit_or(for_normals * vertex.normal, glm::vec3{0});
        vertex.uv = core::is_finite({vertex.uv, 0}) ? vertex.uv : glm::vec2{0};
    }

    std::vector<std::uint32_t> kept;
    kept.reserve(surface.indices.size());
    for (std::size_t i = 0; i + 2 < surface.indices.size(); i += 3) {
        const std::array corners{surface.indices[i], surface.indices[i + (mirrored ? 2 : 1)],
                                 surface.indices[i + (mirrored ? 1 : 2)]};
        if (!std::ranges::all_of(corners, [&](std::uint32_t corner) {
                return corner < vertices.size() && core::is_finite(vertices[corner].position);
            })) {
            continue;
        }
        const glm::vec3 first = vertices[corners[0]].position;
        const glm::vec3 front = glm::cross(vertices[corners[1]].position - first,
                                           vertices[corners[2]].position - first);
        for (const std::uint32_t corner : corners) {
            if (vertices[corner].normal == glm::vec3{0}) {
                vertices[corner].normal = core::unit_or(front, {0, 0, 1});
            }
            kept.push_back(corner);
        }
    }
    surface.indices = std::move(kept);
}

std::size_t triangle_count(const Object& object) {
    std::size_t count = 0;
    for (const Surface& surface : object.surfaces) {
        count += surface.indices.size() / 3;
    }
    return count;
}

} // namespace diorama::model
