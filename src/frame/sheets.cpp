#include "frame/sheets.hpp"

#include "core/math.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <numeric>

namespace diorama::frame {
namespace {

/// The square of a piece's free edge over its area. A flat piece has at least 4 pi, a bowl about
/// half of that, and a limb that is open at its ends less again.
constexpr float least_openness = 9;

/// Triangles whose corners are one vertex wherever they lie at one place, as across a seam of UVs.
struct Welded {
    std::vector<glm::vec3> points;
    /// With their area vectors. Each has its corners in order, so a back counts with its front.
    std::map<std::array<std::size_t, 3>, glm::vec3> triangles;
};

Welded weld(const MeshPart& part) {
    Welded welded;
    std::map<std::array<std::uint32_t, 3>, std::size_t> numbers;
    for (std::uint32_t first = 0; first + 2 < part.count; first += 3) {
        std::array<std::size_t, 3> corners{};
        for (std::uint32_t i = 0; i < 3; ++i) {
            const Vertex& vertex = part.mesh->vertices[part.mesh->indices[part.first + first + i]];
            const glm::vec3 point = core::to_glm(vertex.position) + 0.0F;
            const auto [known, is_new] = numbers.try_emplace(
                std::bit_cast<std::array<std::uint32_t, 3>>(point), welded.points.size());
            if (is_new) {
                welded.points.push_back(point);
            }
            corners[i] = known->second;
        }
        const auto at = [&](std::size_t i) { return welded.points[corners[i]]; };
        const glm::vec3 area = glm::cross(at(1) - at(0), at(2) - at(0)) / 2.0F;
        std::ranges::sort(corners);
        welded.triangles.try_emplace(corners, area);
    }
    return welded;
}

} // namespace

bool is_mostly_sheets(const MeshPart& part) {
    const auto [points, triangles] = weld(part);
    std::vector<std::size_t> leader(points.size());
    std::iota(leader.begin(), leader.end(), 0);
    const auto piece_of = [&](std::size_t point) {
        while (leader[point] != point) {
            point = leader[point] = leader[leader[point]];
        }
        return point;
    };
    struct Edge {
        int uses = 0;
        glm::vec3 normals{0};
    };
    std::map<std::pair<std::size_t, std::size_t>, Edge> edges;
    for (const auto& [corners, area] : triangles) {
        const auto [a, b, c] = corners;
        for (const auto& ends : {std::pair{a, b}, std::pair{a, c}, std::pair{b, c}}) {
            ++edges[ends].uses;
            edges[ends].normals += core::unit_or(area, {0, 0, 0});
            leader[piece_of(ends.first)] = piece_of(ends.second);
        }
    }

    std::vector<float> areas(points.size());
    std::vector<float> free_edges(points.size());
    for (const auto& [corners, area] : triangles) {
        areas[piece_of(corners[0])] += glm::length(area);
    }
    for (const auto& [ends, edge] : edges) {
        // Where a card's front meets a back that is cut otherwise, both have their free edge.
        const bool is_fold = edge.uses == 2 && glm::length(edge.normals) < 0.5F;
        const float sides = is_fold ? 2.0F : edge.uses == 1 ? 1.0F : 0.0F;
        free_edges[piece_of(ends.first)] +=
            sides * glm::distance(points[ends.first], points[ends.second]);
    }
    float lead_of_sheets = 0;
    for (std::size_t i = 0; i < areas.size(); ++i) {
        const bool is_sheet = free_edges[i] * free_edges[i] > least_openness * areas[i];
        lead_of_sheets += is_sheet ? areas[i] : -areas[i];
    }
    return lead_of_sheets > 0;
}

} // namespace diorama::frame
