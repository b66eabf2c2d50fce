// The mesh's triangles in the building's space, each with the edits that take it.
#pragma once

#include "games/wow/build/rooms.hpp"
#include "games/wow/build/selections.hpp"
#include "model/model.hpp"

namespace diorama::wow::build {

struct Face : Selectable {
    std::array<model::Vertex, 3> corners;
    std::optional<std::array<wmo::Bgra, 3>> paint; ///< Its vertex colours, as they are displayed.
    bool opaque = false;
    bool two_sided = false;

    collision::Triangle triangle() const {
        return {corners[0].position, corners[1].position, corners[2].position};
    }
};

/// How a material's textures lie, since a building has one set of UVs. A building cannot mirror a
/// texture either, so its own holds the picture and the mirror image, and the UVs are halved.
model::TextureUse mapping_of(const model::Material& material);
std::vector<glm::vec2> building_uvs(const model::Surface& surface, const model::Material& material);

/// Sorted by position, whatever their order in the mesh. Those that are ignored or have no area are
/// left out. A selection that takes nothing is reported.
std::vector<Face> faces_of(const model::Model& model, const glm::mat4& to_building,
                           const Project& project, const Report& report);

} // namespace diorama::wow::build
