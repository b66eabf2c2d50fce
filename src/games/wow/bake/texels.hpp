// The point of the building at which each texel measures the light.
#pragma once

#include "games/wow/bake/atlas.hpp"

namespace diorama::wow::bake {

struct Texel {
    static constexpr float view_in_texels = 3; ///< How far it looks along its surface.

    glm::vec3 position{0}; ///< Just off the surface.
    glm::vec3 normal{0};   ///< For shading.
    glm::vec3 facing{0};   ///< The normal of the flat face.
    glm::vec3 albedo{0};
    std::uint32_t group = nothing; ///< None where no face comes near, and it is never shown.
    float spread = 0;              ///< How far along the surface a ray may start from it.
    /// How far the surface is free of walls, in 255ths of the view, in each eighth of a turn
    /// about `basis_around(facing)`.
    std::array<std::uint8_t, 8> view{};

    bool used() const { return group != nothing; }
};

/// One for each of the atlas's. A texel beside a chart's faces takes the nearest point on them, and
/// one just inside a wall is moved out of it, so that no darkness creeps out from there.
std::vector<Texel> place_texels(Job& job, const Atlas& atlas);

} // namespace diorama::wow::bake
