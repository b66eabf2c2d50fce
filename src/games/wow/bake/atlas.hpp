// Lays the walls flat, in charts of texels. All texels are numbered in one run, chart by chart and
// row by row; pages come only at the end.
#pragma once

#include "games/wow/bake/seams.hpp"

namespace diorama::wow::bake {

/// Its outermost texels have their centres on its edges, so filtering never reads beyond it.
struct Chart {
    std::vector<std::uint32_t> faces; ///< Of one group.
    std::uint32_t first = 0;          ///< Of its texels.
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t sides = 1; ///< The texels of a back follow those of the front.
};

class Atlas {
public:
    /// The four texels around a point.
    struct Taps {
        std::array<std::uint32_t, 4> texels;
        glm::vec4 weights;

        glm::vec3 read(const std::vector<glm::vec3>& values) const {
            return values[texels[0]] * weights[0] + values[texels[1]] * weights[1] +
                   values[texels[2]] * weights[2] + values[texels[3]] * weights[3];
        }
    };

    /// Where a face lies in its chart.
    struct Place {
        std::array<glm::vec2, 3> corners{}; ///< The centres of texels are at whole numbers.
        std::uint32_t first = 0;
        std::uint32_t back = 0; ///< From a texel to the one behind it; zero when there is none.
        std::uint16_t width = 0;
        std::uint16_t height = 0;

        std::uint32_t nearest(glm::vec3 barycentrics, bool behind) const {
            const glm::vec2 at = blend(corners, barycentrics) + 0.5F;
            const int x = std::clamp(static_cast<int>(at.x), 0, width - 1);
            const int y = std::clamp(static_cast<int>(at.y), 0, height - 1);
            return first + (behind ? back : 0) + y * width + x;
        }
        Taps taps(glm::vec3 barycentrics, bool behind) const;
    };

    Atlas(const Job& job, std::span<const Joint> joints);

    /// Group by group.
    const std::vector<Chart>& charts() const { return charts_; }
    /// For a wall with an area.
    const Place& place(std::size_t face) const { return places_[face]; }
    std::size_t texel_count() const { return texel_count_; }

private:
    void add(std::vector<std::uint32_t> faces, glm::vec3 normal, const Job& job);

    std::vector<Chart> charts_;
    std::vector<Place> places_;
    std::uint32_t texel_count_ = 0;
};

/// The shares of a flat triangle's corners at a point; some are negative outside it.
glm::vec3 shares_at(const std::array<glm::vec2, 3>& corners, glm::vec2 point);

/// Calls `visit` with each texel within `margin` of the box around a face.
template <class Visit>
void for_texels_around(const Atlas::Place& place, float margin, const Visit& visit) {
    const auto& [a, b, c] = place.corners;
    const glm::ivec2 low{glm::max(glm::ceil(glm::min(a, glm::min(b, c)) - margin), 0.0F)};
    const glm::ivec2 high = glm::min(glm::ivec2{glm::max(a, glm::max(b, c)) + margin},
                                     glm::ivec2{place.width, place.height} - 1);
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            visit(static_cast<std::size_t>(y) * place.width + x, glm::vec2{x, y});
        }
    }
}

} // namespace diorama::wow::bake
