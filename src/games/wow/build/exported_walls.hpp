// The triangles of an object that was exported from a building, or was added to one since.
#pragma once

#include "games/wow/format/facets.hpp"
#include "model/model.hpp"

namespace diorama::wow::build {

/// What is known of an object and its group.
struct Surroundings {
    const wmo::Root& root;
    bool indoor = false;
    bool is_transition = false; ///< The object is of that class.
    wmo::Bgra usual_light;      ///< For what has none of its own.
};

/// The surface is in the building's space. Its facets have no material yet.
std::vector<Facet> facets_of(const model::Surface& surface, const model::Material& material,
                             const model::Extras& extras, const Surroundings& surroundings);

} // namespace diorama::wow::build
