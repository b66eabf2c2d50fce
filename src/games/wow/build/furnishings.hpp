// A building's lights and doodads, and the groups that they belong to.
#pragma once

#include "games/wow/build/build.hpp"
#include "games/wow/build/groups.hpp"

namespace diorama::wow::build {

/// The model's lights, in their order, as bright as Blender shows them. `to_building` takes the
/// model's space to the building's, and scales all axes alike. `photometric` says that the
/// intensities are glTF's candela and lux; otherwise they are Blender's watts. Where all are too
/// small to be either, they are taken as bare multipliers.
std::vector<LightSource> lights_of(const model::Model& model, const glm::mat4& to_building,
                                   bool photometric);

/// The project's lights replace those of the same name. The groups must have their boxes.
void add_lights(std::vector<LightSource> lights, const Project& project, const Rooms& rooms,
                const Plan& plan, Building& building);

/// Answers how many models they name.
std::size_t add_doodads(const Project& project, const Rooms& rooms, const Plan& plan,
                        Building& building, const Report& report);

} // namespace diorama::wow::build
