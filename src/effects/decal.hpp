// Decals: squares laid from above on whatever surfaces are there.
#pragma once

#include "asset/instance.hpp"
#include "effects/atlas.hpp"

namespace diorama::effects {

struct DecalPhase {
    Time duration{}; ///< A phase of no length is passed over.
    glm::vec4 from{1};
    glm::vec4 to{1};
    CellRun cells;
};

struct DecalLook {
    std::shared_ptr<const Texture> texture; ///< Keeps the material's texture alive.
    Material material;
    Source source;
    Atlas atlas;
    float half_size = 0;
    std::vector<DecalPhase> phases; ///< At least one.

    Time life() const;
};

/// Where a decal goes.
struct DecalSpot {
    glm::mat4 node{1};
    float unit = 1; ///< The length in the world of one of the decal's own units.
};

/// The height of the floor under a spot: the highest that is not well above it, else the lowest.
std::optional<float> floor_under(const asset::Collider& surfaces, const DecalSpot& spot);

/// Lays a decal under a node, the top of its picture towards the node's +X. It lies on the floor
/// and follows its slopes, or else it is level at the height `afloat`.
std::unique_ptr<const asset::TransientEffect> lay_decal(std::shared_ptr<const DecalLook> look,
                                                        const DecalSpot& spot,
                                                        const asset::Collider& surfaces,
                                                        std::optional<float> afloat);

} // namespace diorama::effects
