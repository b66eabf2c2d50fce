// The triangles of an object that was exported from a building, or was added to one since.
#pragma once

#include "games/wow/format/facets.hpp"
#include "model/model.hpp"

namespace diorama::wow::build {

/// The painted light of a group's exported walls, for the faces that have none of their own.
class NearbyLight {
public:
    void add(const model::Surface& surface, const model::Extras& extras);
    /// The mean within a yard or two, or else within the least cube that has any. None with no
    /// walls.
    std::optional<wmo::Bgra> at(glm::vec3 point) const;

private:
    /// By the level of a cube, which doubles its size, and its place. The last part counts.
    std::map<std::array<int, 4>, glm::vec4> sums_;
};

/// What is known of an object and its group.
struct Surroundings {
    const wmo::Root& root;
    bool indoor = false;
    bool is_transition = false; ///< The object is of that class.
    const NearbyLight& nearby_light;
};

/// The surface is in the building's space. Its facets have no material yet.
std::vector<Facet> facets_of(const model::Surface& surface, const model::Material& material,
                             const model::Extras& extras, const Surroundings& surroundings);

} // namespace diorama::wow::build
