#include "model/import/idtech/polygons.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace diorama::importing::idtech {
namespace {

/// Numbers as a key: unlike floats, these always have an order.
template <class... Floats>
std::array<std::uint32_t, sizeof...(Floats)> key_of(Floats... values) {
    return {std::bit_cast<std::uint32_t>(values + 0.0F)...}; // The sum turns -0 into 0.
}

/// Twice the polygon's area, in the direction that it faces.
glm::vec3 area_of(std::span<const glm::vec3> outline) {
    glm::vec3 area{0};
    for (std::size_t i = 2; i < outline.size(); ++i) {
        area += glm::cross(outline[i - 1] - outline[0], outline[i] - outline[0]);
    }
    return area;
}

} // namespace

std::vector<model::Surface> surfaces_of(std::span<const Triangle> triangles) {
    struct Growing {
        model::Surface surface;
        std::map<std::array<std::uint32_t, 8>, std::uint32_t> indices;
    };
    std::map<std::size_t, Growing> by_material;
    for (const Triangle& triangle : triangles) {
        auto& [surface, indices] = by_material[triangle.material];
        surface.material = triangle.material;
        for (const model::Vertex& corner : triangle.corners) {
            const glm::vec3 at = corner.position;
            const glm::vec3 normal = corner.normal;
            const auto [place, is_new] = indices.try_emplace(
                key_of(at.x, at.y, at.z, normal.x, normal.y, normal.z, corner.uv.x, corner.uv.y),
                static_cast<std::uint32_t>(indices.size()));
            if (is_new) {
                surface.vertices.push_back(corner);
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

/// Clips ears: corners that bulge outwards, and whose triangles hold no other corner.
std::vector<std::array<std::size_t, 3>> triangulate(std::span<const glm::vec3> outline) {
    const glm::vec3 front = area_of(outline);
    const auto turn = [&](std::size_t a, std::size_t b, std::size_t c) {
        return glm::dot(glm::cross(outline[b] - outline[a], outline[c] - outline[a]), front);
    };
    std::vector<std::size_t> left(outline.size());
    std::iota(left.begin(), left.end(), 0);
    const auto is_ear = [&](std::size_t a, std::size_t b, std::size_t c) {
        return turn(a, b, c) >= 0 && std::ranges::none_of(left, [&](std::size_t other) {
                   const glm::vec3 at = outline[other];
                   return at != outline[a] && at != outline[b] && at != outline[c] &&
                          turn(a, b, other) >= 0 && turn(b, c, other) >= 0 &&
                          turn(c, a, other) >= 0;
               });
    };
    // A polygon that crosses itself may have no ear, and is then cut anywhere.
    std::size_t misses_left = 16 * outline.size();
    std::vector<std::array<std::size_t, 3>> triangles;
    for (std::size_t i = 1; left.size() >= 3; i %= left.size()) {
        const std::size_t count = left.size();
        const std::array corners{left[(i + count - 1) % count], left[i], left[(i + 1) % count]};
        if (count == 3 || misses_left == 0 || is_ear(corners[0], corners[1], corners[2])) {
            triangles.push_back(corners);
            left.erase(left.begin() + static_cast<std::ptrdiff_t>(i));
        } else {
            --misses_left;
            ++i;
        }
    }
    return triangles;
}

} // namespace diorama::importing::idtech
