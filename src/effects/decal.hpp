// Decals: squares laid from above on whatever surfaces are there.
#pragma once

#include "effects/atlas.hpp"
#include "stage/instance.hpp"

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

/// The height of the floor under a point: the highest that is not well above it, else the lowest.
std::optional<float> floor_under(const stage::Surfaces& surfaces, glm::vec3 point);

/// Lays a decal under a node, the top of its picture towards the node's +X. It lies on the floor
/// and follows its slopes, or else it is level at the height `afloat`.
std::unique_ptr<const stage::Mark> lay_decal(std::shared_ptr<const DecalLook> look,
                                             const glm::mat4& node, const stage::Surfaces& surfaces,
                                             std::optional<float> afloat);

} // namespace diorama::effects
