// Triangles as a group's file holds them: vertices, batches and the collision tree.
#pragma once

#include "games/wow/format/facets.hpp"

namespace diorama::wow::build {

/// Replaces all of a group's triangles, and keeps the rest of it. False, and the group is as it
/// was, when they are more than one file can hold. Its box is the caller's to set.
bool fill(wmo::Group& group, std::span<const Facet> facets, const Channels& channels);

/// Until it is baked, a room is shaded by the way that its faces look, so that its shape shows.
wmo::Bgra unbaked_color(glm::vec3 normal);

} // namespace diorama::wow::build
