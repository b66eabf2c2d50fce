// Reading a frame's items back as triangles, for hosts with no vertex shader and for measuring.
#include "diorama/frame.hpp"

#include "frame/drawn_bounds.hpp"

#include <map>
#include <utility>

namespace diorama {
namespace {

using core::plain;
using core::to_glm;

std::size_t indices_per_copy(const View& view, const MeshRange& range) {
    std::size_t count = 0;
    for (const MeshPart& part : std::span{view.parts}.subspan(range.first_part, range.part_count)) {
        count += part.count;
    }
    return count;
}

/// Straight from the matrix's elements, since a copy of them would cost more than the product. With
/// a fourth number, the compiler makes one vector of it.
[[gnu::always_inline]] inline glm::vec4 moved_by(const Mat4& matrix, glm::vec3 point) {
    const auto& m = matrix.elements;
    const auto row = [&](std::size_t i) {
        return m[i] * point.x + m[4 + i] * point.y + m[8 + i] * point.z + m[12 + i];
    };
    return {row(0), row(1), row(2), row(3)};
}

[[gnu::always_inline]] inline glm::vec3 posed(const View& view, const MeshCopy& copy,
                                              const Vertex& vertex) {
    glm::vec4 position{0};
    float unskinned = 1;
    for (std::size_t i = 0; i < vertex.weights.size(); ++i) {
        if (vertex.weights[i] > 0) {
            position += vertex.weights[i] * moved_by(view.bones[copy.first_bone + vertex.bones[i]],
                                                     to_glm(vertex.position));
            unskinned -= vertex.weights[i];
        }
    }
    return moved_by(copy.transform, glm::vec3{position} + unskinned * to_glm(vertex.position));
}

LooseVertex corner(const View& view, const MeshRange& range, UvSource uv_from, std::size_t index) {
    const MeshPart* part = &view.parts[range.first_part];
    const MeshCopy& copy =
        view.copies[range.first_copy + (range.copy_count > 1 ? index / part->count : 0)];
    for (index = range.copy_count > 1 ? index % part->count : index; index >= part->count; ++part) {
        index -= part->count;
    }
    const Vertex& vertex = part->mesh->vertices[part->mesh->indices[part->first + index]];
    return {plain(posed(view, copy, vertex)), vertex.uv[uv_from == UvSource::second ? 1 : 0]};
}

LooseVertex corner(const View& view, const SpriteRange& range, UvSource, std::size_t index) {
    return triangles_of(view.sprites[range.first + index / 6])[index % 6];
}

LooseVertex corner(const View& view, const TriangleRange& range, UvSource, std::size_t index) {
    return view.vertices[range.first + index];
}

constexpr std::size_t ellipsoid_rings = 10;
constexpr std::size_t ellipsoid_sides = 16;

LooseVertex corner(const View& view, const Ellipsoid& shape, UvSource, std::size_t index) {
    constexpr std::array<glm::vec2, 6> quad{{{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}}};
    const std::size_t cell = index / quad.size();
    const glm::vec2 at =
        (glm::vec2{cell % ellipsoid_sides, cell / ellipsoid_sides} + quad[index % quad.size()]) *
        glm::vec2{2 * core::pi / ellipsoid_sides, core::pi / ellipsoid_rings};
    const glm::vec3 unit{std::sin(at.y) * std::cos(at.x), std::sin(at.y) * std::sin(at.x),
                         std::cos(at.y)};
    glm::vec3 position = to_glm(shape.center);
    glm::vec3 normal{0};
    for (int i = 0; i < 3; ++i) {
        const glm::vec3 axis = to_glm(shape.axes[i]);
        position += axis * unit[i];
        normal += axis * unit[i] / glm::dot(axis, axis);
    }
    const glm::vec3 seen =
        core::unit_or(core::transform_vector(to_glm(view.world_to_eye), normal), {0, 0, 1});
    return {plain(position), {0.5F + seen.x / 2, 0.5F - seen.y / 2}};
}

/// Each vertex once, however many triangles share it.
void add_posed(const View& view, const MeshPart& part, const MeshCopy& copy, const auto& add) {
    std::vector<std::uint8_t> is_added(part.mesh->vertices.size());
    for (const auto index : std::span{part.mesh->indices}.subspan(part.first, part.count / 3 * 3)) {
        if (std::exchange(is_added[index], 1) == 0) {
            add(posed(view, copy, part.mesh->vertices[index]));
        }
    }
}

bool is_posed_alike(const MeshCopy& one, const MeshCopy& other) {
    return one.first_bone == other.first_bone && to_glm(one.transform) == to_glm(other.transform);
}

void for_each_corner(const View& view, const auto& add) {
    // The layers of a material draw one mesh again and again.
    std::map<std::tuple<const Mesh*, std::uint32_t, std::uint32_t>, const MeshCopy*> added;
    for (const std::vector<Item>& items : view.passes) {
        for (const Item& item : items) {
            const auto* range = std::get_if<MeshRange>(&item.geometry);
            if (range == nullptr) {
                for (std::size_t i = 0, count = triangle_count(view, item); i < count; ++i) {
                    for (const LooseVertex& corner : triangle(view, item, i)) {
                        add(to_glm(corner.position));
                    }
                }
                continue;
            }
            for (const MeshPart& part :
                 std::span{view.parts}.subspan(range->first_part, range->part_count)) {
                const MeshCopy*& last = added[{part.mesh, part.first, part.count}];
                for (const MeshCopy& copy :
                     std::span{view.copies}.subspan(range->first_copy, range->copy_count)) {
                    if (last == nullptr || !is_posed_alike(*last, copy)) {
                        add_posed(view, part, copy, add);
                        last = &copy;
                    }
                }
            }
        }
    }
}

} // namespace

void frame::add_drawn(const View& view, core::Bounds& bounds) {
    for_each_corner(view, [&](glm::vec3 point) { bounds.add(point); });
}

Viewport frame::drawn_area(const View& view) {
    const Viewport& whole = view.viewport;
    // Past this, finding the area would cost more than it could save.
    std::ptrdiff_t triangles_left = std::ptrdiff_t{whole.width} * whole.height / 16;
    for (const std::vector<Item>& items : view.passes) {
        for (const Item& item : items) {
            triangles_left -= static_cast<std::ptrdiff_t>(triangle_count(view, item));
            if (triangles_left < 0 || std::holds_alternative<Ellipsoid>(item.geometry)) {
                return whole;
            }
        }
    }
    const glm::mat4 to_clip = to_glm(view.projection) * to_glm(view.world_to_eye);
    const glm::mat4 rows = glm::transpose(to_clip);
    glm::vec2 low{1};
    glm::vec2 high{-1};
    bool is_bounded = view.backdrop.empty();
    for_each_corner(view, [&](glm::vec3 point) {
        const auto along = [&](int row) {
            return glm::dot(glm::vec3{rows[row]}, point) + rows[row].w;
        };
        const float depth = along(3);
        const glm::vec2 seen = glm::vec2{along(0), -along(1)} / depth;
        is_bounded = is_bounded && depth > 0 && std::isfinite(seen.x + seen.y);
        low = {std::min(low.x, seen.x), std::min(low.y, seen.y)};
        high = {std::max(high.x, seen.x), std::max(high.y, seen.y)};
    });
    if (!is_bounded) {
        return whole;
    }
    constexpr float slack = 2; // In pixels, for the driver's rounding.
    const glm::vec2 size{whole.width, whole.height};
    const auto pixel_at = [&](glm::vec2 seen, float margin) {
        return glm::ivec2{glm::clamp((seen + 1.0F) / 2.0F * size + margin, glm::vec2{0}, size)};
    };
    const glm::ivec2 first = pixel_at(low, -slack);
    const glm::ivec2 extent = glm::max(pixel_at(high, slack + 1) - first, 0);
    return {whole.x + first.x, whole.y + first.y, extent.x, extent.y};
}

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

std::size_t triangle_count(const View& view, const Item& item) {
    if (const auto* range = std::get_if<MeshRange>(&item.geometry)) {
        return indices_per_copy(view, *range) / 3 * range->copy_count;
    }
    if (std::holds_alternative<Ellipsoid>(item.geometry)) {
        return 2 * ellipsoid_rings * ellipsoid_sides;
    }
    const auto* sprites = std::get_if<SpriteRange>(&item.geometry);
    return sprites ? std::size_t{2} * sprites->count
                   : std::get<TriangleRange>(item.geometry).count / 3;
}

std::array<LooseVertex, 3> triangle(const View& view, const Item& item, std::size_t index) {
    const Material& material = item.material;
    std::array<LooseVertex, 3> corners;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        corners[i] = std::visit(
            [&](const auto& range) { return corner(view, range, material.uv_from, 3 * index + i); },
            item.geometry);
        const auto [u, v] = corners[i].uv;
        corners[i].uv = plain(to_glm(material.uv.u_axis) * u + to_glm(material.uv.v_axis) * v +
                              to_glm(material.uv.offset));
    }
    return corners;
}

} // namespace diorama
