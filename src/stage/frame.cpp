// Reading a frame's items back as triangles, for hosts with no vertex shader and for measuring.
#include "diorama/frame.hpp"

#include "core/math.hpp"

namespace diorama {
namespace {

using core::plain;
using core::to_glm;

LooseVertex corner(const View& view, const MeshRange& range, std::uint8_t uv_set,
                   std::size_t index) {
    const Vertex& vertex = range.mesh->vertices[range.mesh->indices[range.first + index]];
    glm::vec3 position{0};
    float unskinned = 1;
    for (std::size_t i = 0; i < vertex.weights.size(); ++i) {
        if (vertex.weights[i] > 0) {
            const glm::mat4 bone = to_glm(view.bones[range.first_bone + vertex.bones[i]]);
            position += vertex.weights[i] * core::transform_point(bone, to_glm(vertex.position));
            unskinned -= vertex.weights[i];
        }
    }
    position += unskinned * to_glm(vertex.position);
    return {plain(core::transform_point(to_glm(range.transform), position)), vertex.uv[uv_set]};
}

LooseVertex corner(const View& view, const SpriteRange& range, std::uint8_t, std::size_t index) {
    return triangles_of(view.sprites[range.first + index / 6])[index % 6];
}

LooseVertex corner(const View& view, const TriangleRange& range, std::uint8_t, std::size_t index) {
    return view.vertices[range.first + index];
}

} // namespace

const char* to_string(Pass pass) {
    constexpr std::array names{"sky", "solid", "decal", "water", "blended"};
    return names[static_cast<std::size_t>(pass)];
}

std::array<LooseVertex, 6> triangles_of(const Sprite& sprite) {
    const auto at = [&](float x, float y) {
        return LooseVertex{
            plain(to_glm(sprite.center) + x * to_glm(sprite.right) + y * to_glm(sprite.up)),
            {x < 0 ? sprite.top_left.x : sprite.bottom_right.x,
             y > 0 ? sprite.top_left.y : sprite.bottom_right.y},
            sprite.color};
    };
    return {at(-1, 1), at(-1, -1), at(1, -1), at(-1, 1), at(1, -1), at(1, 1)};
}

std::size_t triangle_count(const Item& item) {
    const std::size_t count =
        std::visit([](const auto& range) { return range.count; }, item.geometry);
    return std::holds_alternative<SpriteRange>(item.geometry) ? 2 * count : count / 3;
}

std::array<LooseVertex, 3> triangle(const View& view, const Item& item, std::size_t index) {
    const Material& material = item.material;
    std::array<LooseVertex, 3> corners;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        corners[i] = std::visit(
            [&](const auto& range) { return corner(view, range, material.uv_set, 3 * index + i); },
            item.geometry);
        const auto [u, v] = corners[i].uv;
        corners[i].uv = plain(to_glm(material.uv.u_axis) * u + to_glm(material.uv.v_axis) * v +
                              to_glm(material.uv.offset));
    }
    return corners;
}

} // namespace diorama
