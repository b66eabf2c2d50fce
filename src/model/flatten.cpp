#include "model/flatten.hpp"

#include "model/clips.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

namespace diorama::model {
namespace {

/// A vertex that no joint holds stays with the mesh's own node.
void pose(Surface& surface, const Skin& skin, std::span<const glm::mat4> to_model,
          const glm::mat4& unskinned) {
    std::unordered_map<std::size_t, glm::mat4> joints;
    for (const auto& [node, inverse_bind] : skin.joints) {
        joints.emplace(node, to_model[node] * inverse_bind);
    }
    for (std::size_t i = 0; i < surface.vertices.size(); ++i) {
        glm::mat4 sum{0};
        for (const Influence& influence : surface.influences[i]) {
            sum += joints.at(influence.node) * influence.weight;
        }
        const glm::mat4 matrix = sum[3][3] > 0 ? sum / sum[3][3] : unskinned;
        Vertex& vertex = surface.vertices[i];
        vertex.position = core::transform_point(matrix, vertex.position);
        vertex.normal = core::transform_vector(matrix, vertex.normal);
        if (!surface.tangents.empty()) {
            surface.tangents[i] = {core::transform_vector(matrix, surface.tangents[i]),
                                   surface.tangents[i].w};
        }
    }
    surface.influences.clear();
}

std::vector<Mesh> placed_meshes(Model& model, std::span<const glm::mat4> to_model) {
    std::vector<std::size_t> uses(model.meshes.size());
    for (const Node& node : model.nodes) {
        if (node.mesh) {
            ++uses[*node.mesh];
        }
    }
    std::vector<Mesh> placed;
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        const Node& node = model.nodes[i];
        if (!node.mesh) {
            continue;
        }
        Mesh& stored = model.meshes[*node.mesh];
        Mesh mesh = --uses[*node.mesh] == 0 ? std::move(stored) : stored;
        mesh.name = node.name;
        for (Surface& surface : mesh.surfaces) {
            const bool is_skinned = node.skin && !surface.influences.empty();
            if (is_skinned) {
                pose(surface, model.skins[*node.skin], to_model, to_model[i]);
            }
            transform(surface, is_skinned ? glm::mat4{1} : to_model[i]);
        }
        std::erase_if(mesh.surfaces, [](const Surface& one) { return one.indices.empty(); });
        if (!mesh.surfaces.empty()) {
            placed.push_back(std::move(mesh));
        }
    }
    return placed;
}

glm::vec3 turned(const glm::mat4& matrix, glm::vec3 direction, glm::vec3 fallback) {
    return core::unit_or(core::transform_vector(matrix, direction), fallback);
}

} // namespace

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
    for (glm::vec4& tangent : surface.tangents) {
        tangent = {core::unit_or(axes * glm::vec3{tangent}, {1, 0, 0}),
                   (tangent.w < 0) == mirrored ? 1 : -1};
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

Model flatten(Model model) {
    if (std::exchange(model.is_flat, true)) {
        return model;
    }
    const std::vector<glm::mat4> to_model = matrices_of(model.nodes);
    model.meshes = placed_meshes(model, to_model);
    const auto take_out = [&](auto& carried) {
        const glm::mat4 matrix = carried.node ? to_model[*carried.node] : glm::mat4{1};
        carried.node.reset();
        carried.position = core::transform_point(matrix, carried.position);
        carried.direction = turned(matrix, carried.direction, {0, 0, -1});
        return matrix;
    };
    std::ranges::for_each(model.lights, take_out);
    for (Camera& camera : model.cameras) {
        const glm::mat4 matrix = take_out(camera);
        camera.up = turned(matrix, camera.up, {0, 1, 0});
    }
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        Node& node = model.nodes[i];
        node = {
            .name = std::move(node.name), .matrix = to_model[i], .extras = std::move(node.extras)};
    }
    model.skins.clear();
    model.clips.clear();
    return model;
}

glm::mat4 placement_of(const Node& node, const Model& model) {
    const glm::mat4 matrix = matrix_of(node);
    if (!model.nodes_carry_axes) {
        return matrix;
    }
    constexpr glm::mat3 to_z_up{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};
    // Blender scales each node by the change of units, and other programs do not.
    const float metres = model.metres_per_unit.value_or(1);
    const float size = core::scale_of(matrix).z;
    const float unit = size * size * metres > 1 ? metres : 1;
    return matrix * glm::mat4{(model.up == Up::y ? to_z_up : glm::mat3{1}) * unit};
}

} // namespace diorama::model
