// Works out the light at every texel.
//
// Each texel is first linked to the few others that its first rays hit, and light is passed along
// those links until it settles, so further bounces cost no rays. That rough answer is then only
// looked at from afar: every texel gathers it with many rays, and a filter takes out their noise.
#pragma once

#include "games/wow/bake/lighting.hpp"

namespace diorama::wow::bake {

/// Each list is by texel.
struct Solution {
    std::vector<glm::vec3> light;
    std::vector<glm::vec3>
        artificial;         ///< The part that comes straight from lamps and glowing faces.
    std::vector<float> sky; ///< The part of its view in which there is no building.
    std::vector<std::uint8_t> buried; ///< It is inside something, and has its neighbours' light.
    int bounces = 0;
};

class Transport {
public:
    /// All must outlive it.
    Transport(Job& job, const Atlas& atlas, const std::vector<Texel>& texels,
              const Lighting& lighting);

    Solution solve();

    /// After `solve`: the light on a small thing in the open, or none inside a wall.
    std::optional<glm::vec3> probe(glm::vec3 position, Rays& rays) const;

private:
    static constexpr std::size_t link_count = 6;
    using Links = std::array<std::uint32_t, link_count>;

    /// What a texel's rays have brought so far.
    struct Gathered {
        glm::vec3 sum{0};
        glm::vec3 glow{0}; ///< The part of the sum that is straight from glowing faces.
        float squares = 0;
        int rays = 0;
        int sky = 0;
        int inside = 0; ///< Those that met the inside of something.

        glm::vec3 mean(glm::vec3 total) const {
            return total / static_cast<float>(std::max(rays, 1));
        }
    };

    std::uint32_t texel_at(const Hit& hit) const;
    bool is_inside(const Hit& hit, glm::vec3 leaving) const;
    int settle(const std::vector<glm::vec3>& arriving, const std::vector<Links>& links);
    void gather(const Texel& texel, core::Random random, int until, Gathered& gathered,
                Rays& rays) const;
    void add_bounces(Solution& solution);

    Job& job_;
    const Atlas& atlas_;
    const std::vector<Texel>& texels_;
    const Lighting& lighting_;
    std::vector<glm::vec3> leaving_; ///< By texel, and then one that is black for no texel.
};

} // namespace diorama::wow::bake
