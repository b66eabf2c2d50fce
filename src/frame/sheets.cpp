#include "frame/sheets.hpp"

#include "core/math.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <numeric>
#include <set>

namespace diorama::frame {
namespace {

/// The square of a piece's free edge over its area. A flat piece has at least 4 pi, a bowl about
/// half of that, and a limb that is open at its ends less again.
constexpr float least_openness = 9;

/// Triangles whose corners are one vertex wherever they lie at one place, as across a seam of UVs.
struct Welded {
    std::vector<glm::vec3> points;
    /// Each has its corners in order, so the back of a card is the same triangle as its front.
    std::set<std::array<std::size_t, 3>> triangles;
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
        std::ranges::sort(corners);
        welded.triangles.insert(corners);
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
    std::map<std::pair<std::size_t, std::size_t>, int> uses;
    for (const auto& [a, b, c] : triangles) {
        for (const auto& [from, to] : {std::pair{a, b}, std::pair{a, c}, std::pair{b, c}}) {
            ++uses[{from, to}];
            leader[piece_of(from)] = piece_of(to);
        }
    }

    std::vector<float> areas(points.size());
    std::vector<float> free_edges(points.size());
    for (const auto& [a, b, c] : triangles) {
        areas[piece_of(a)] +=
            glm::length(glm::cross(points[b] - points[a], points[c] - points[a])) / 2;
    }
    for (const auto& [edge, count] : uses) {
        free_edges[piece_of(edge.first)] +=
            count == 1 ? glm::distance(points[edge.first], points[edge.second]) : 0;
    }
    float lead_of_sheets = 0;
    for (std::size_t i = 0; i < areas.size(); ++i) {
        const bool is_sheet = free_edges[i] * free_edges[i] > least_openness * areas[i];
        lead_of_sheets += is_sheet ? areas[i] : -areas[i];
    }
    return lead_of_sheets > 0;
}

} // namespace diorama::frame
