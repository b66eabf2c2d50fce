#include "model/import/idtech/polygons.hpp"

#include "core/gamma.hpp"

#include <map>

namespace diorama::importing::idtech {
namespace {

/// Numbers as a key: unlike floats, these always have an order.
template <class... Floats>
std::array<std::uint32_t, sizeof...(Floats)> key_of(Floats... values) {
    return {std::bit_cast<std::uint32_t>(values + 0.0F)...}; // The sum turns -0 into 0.
}

} // namespace

std::vector<model::Surface> surfaces_of(std::span<const Triangle> triangles) {
    struct Growing {
        model::Surface surface;
        std::map<std::array<std::uint32_t, 11>, std::uint32_t> indices;
    };
    std::map<std::size_t, Growing> by_material;
    for (const Triangle& triangle : triangles) {
        auto& [surface, indices] = by_material[triangle.material];
        surface.material = triangle.material;
        for (std::size_t i = 0; i < 3; ++i) {
            const model::Vertex& corner = triangle.corners[i];
            const glm::vec3 color = triangle.colors ? (*triangle.colors)[i] : glm::vec3{1};
            const glm::vec3 at = corner.position;
            const glm::vec3 normal = corner.normal;
            const auto [place, is_new] =
                indices.try_emplace(key_of(at.x, at.y, at.z, normal.x, normal.y, normal.z,
                                           corner.uv.x, corner.uv.y, color.r, color.g, color.b),
                                    static_cast<std::uint32_t>(indices.size()));
            if (is_new) {
                surface.vertices.push_back(corner);
            }
            if (is_new && triangle.colors) {
                surface.color_sets.resize(1);
                surface.color_sets[0].emplace_back(core::to_linear(glm::clamp(color, 0.0F, 1.0F)),
                                                   1);
            }
            surface.indices.push_back(place->second);
        }
    }
    std::vector<model::Surface> surfaces;
    surfaces.reserve(by_material.size());
    for (auto& [material, grown] : by_material) {
        surfaces.push_back(std::move(grown.surface));
    }
    return surfaces;
}

void average_normals(model::Surface& surface, float slop) {
    std::map<std::array<std::uint32_t, 3>, glm::vec3> by_place;
    std::vector<glm::vec3*> sums;
    sums.reserve(surface.vertices.size());
    for (const model::Vertex& vertex : surface.vertices) {
        const glm::vec3 place = slop > 0 ? glm::round(vertex.position / slop) : vertex.position;
        sums.push_back(&by_place.try_emplace(key_of(place.x, place.y, place.z), 0).first->second);
    }
    for (std::size_t first = 0; first < surface.indices.size(); first += 3) {
        const auto corners = std::span{surface.indices}.subspan(first, 3);
        const auto at = [&](std::size_t i) { return surface.vertices[corners[i]].position; };
        const glm::vec3 front = core::unit_or(glm::cross(at(1) - at(0), at(2) - at(0)), {0, 0, 0});
        for (const std::uint32_t corner : corners) {
            *sums[corner] += front;
        }
    }
    for (std::size_t i = 0; i < sums.size(); ++i) {
        surface.vertices[i].normal = core::unit_or(*sums[i], {0, 0, 0});
    }
}

} // namespace diorama::importing::idtech
