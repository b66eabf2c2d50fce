// A building's doodads, their sets, and the groups that list them.
#pragma once

#include "games/wow/build/build.hpp"

namespace diorama::wow::build {

/// What a project calls the set that always shows.
constexpr std::string_view first_set_name = "Set_$DefaultGlobal";
wmo::DoodadSet first_doodad_set();

/// The root's own, as "doodad 0" and on.
std::vector<Doodad> doodads_of(const wmo::Root& root);

/// Without those that the project removes, with its changes, and then with its new ones.
std::vector<Doodad> doodads_with(std::vector<Doodad> doodads, const Project& project);

glm::mat4 matrix_of(const Doodad& doodad);
/// Takes its position, turn and scale from a matrix.
void place(Doodad& doodad, const glm::mat4& matrix);

/// Gives the building the doodads of its layout, with the project's edits. Of its records, only
/// those change that have to.
Result<> place_doodads(const Project& project, const GroupsAt& groups_at, Building& building,
                       const Report& report);

} // namespace diorama::wow::build
