// What the names of a mesh's objects ask for, as the edits of a project.
#pragma once

#include "games/wow/build/project.hpp"
#include "model/model.hpp"

namespace diorama::wow::build {

/// Without the ".001" that Blender gives to a copy.
std::string_view base_name(std::string_view name);

/// The project with the names' edits before its own, so that its own win.
Project with_named_edits(Project project, const model::Model& model, const glm::mat4& to_building);

} // namespace diorama::wow::build
