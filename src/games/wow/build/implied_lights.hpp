// Light sources for a building that came with no side file of them.
#pragma once

#include "games/wow/play/paths.hpp"
#include "games/wow/play/vertex_light.hpp"

namespace diorama::wow::build {

/// A point light whose colour's brightest part is one.
LightSource lamp_of(std::string name, glm::vec3 position, glm::vec3 light, float range);

/// Those of the root's records, as "light 0" and on.
std::vector<LightSource> lamps_of(const wmo::Root& root);

/// Adds up vertex colours by area. Those that fade to daylight are left out.
class PaintedLight {
public:
    void add(VertexLight light, float area);
    /// Linear, and no brighter than a lamp should make a room.
    glm::vec3 mean() const;

private:
    glm::vec4 sum_{0};
};

/// Its lamps, its ambient colour, and its unlit and emissive materials. A group may be null.
LightSources implied_sources(const wmo::Root& root, const PortalGraph& graph,
                             std::span<const wmo::Group* const> groups, const Paths& paths);

} // namespace diorama::wow::build
