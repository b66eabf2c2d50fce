// Which faces carry on into one another, and hiding the seams where their charts part.
#pragma once

#include "games/wow/bake/job.hpp"

namespace diorama::wow::bake {

class Atlas;

/// Two faces that share an edge, are smooth across it, and have no wall standing on it. Edge k runs
/// from corner k to the next, so the two run opposite ways.
struct Joint {
    std::array<std::uint32_t, 2> faces;
    std::array<std::uint8_t, 2> edges;
};

/// By position, so across materials and groups too.
std::vector<Joint> find_joints(Job& job);

/// Adjusts the texels along each joint between two charts until both sides show the same light.
void stitch(const Job& job, const Atlas& atlas, std::span<const Joint> joints,
            std::vector<glm::vec3>& light);

/// The same for points that only rounding tells apart, nearly always.
std::array<std::int64_t, 3> weld_key(glm::vec3 point, float texel_size);

} // namespace diorama::wow::bake
