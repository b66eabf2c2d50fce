// A building's lights, and the groups that list them.
#pragma once

#include "games/wow/build/build.hpp"

namespace diorama::wow::build {

/// The model's lights, in their order, as bright as Blender shows them. `to_building` takes the
/// model's space to the building's, and scales all axes alike. `photometric` says that the
/// intensities are glTF's candela and lux; otherwise they are Blender's watts. Where all are too
/// small to be either, they are taken as bare multipliers.
std::vector<LightSource> lights_of(const model::Model& model, const glm::mat4& to_building,
                                   bool photometric);

/// The project's lights replace those of the same name. Those with no intensity go.
std::vector<LightSource> lights_with(std::vector<LightSource> lights, const Project& project);

/// The root does not say which record stands for which source, but they are in one place.
std::optional<std::size_t> record_for(const LightSource& light, const wmo::Root& root);

/// Makes these the building's light sources. Of its records, only those change whose sources do.
void place_lights(std::vector<LightSource> lights, const GroupsAt& groups_at, Building& building);

} // namespace diorama::wow::build
